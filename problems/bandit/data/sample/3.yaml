description: Two games of 1,000 tokens on 12 machines, most of them poor.
