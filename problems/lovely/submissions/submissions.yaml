accepted/reference.py: {language: python3numpy, model_solution: true}
accepted/stationary_annealing.py: {language: python3numpy}
wrong_answer/prints_fractions.py: {message: expected an integer from 0 to 100}
wrong_answer/rounds_down.py: {message: add up to 96}
wrong_answer/unfinished_block.py: {message: "Block 2, state 6"}
