max_score: unbounded
score_aggregation: sum
