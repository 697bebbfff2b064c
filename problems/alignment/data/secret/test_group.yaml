output_validator_args: [float_absolute_tolerance, "1e-4"]
