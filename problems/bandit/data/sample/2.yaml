description: One game of 200 tokens on 6 machines, to watch move by move on your submission's page.
