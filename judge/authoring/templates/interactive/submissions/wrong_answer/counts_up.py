for guess in range(1, 10**9 + 1):
    print(guess, flush=True)
    if input() == "correct":
        break
