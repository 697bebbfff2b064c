accepted/reference.py: {language: python3numpy, model_solution: true}
accepted/epsilon_greedy.py: {language: python3numpy}
accepted/thompson.py: {language: python3numpy}
accepted/thompson_prior.py: {language: python3numpy}
accepted/ucb1.py: {language: python3numpy}
accepted/thompson_plain.py: {use_for_time_limit: false}
wrong_answer/blind.py: {message: significantly worse}
wrong_answer/first_machine.py: {message: significantly worse}
wrong_answer/counts_from_zero.py: {message: "a machine's number"}
wrong_answer/one_game.py: {message: stopped before}
