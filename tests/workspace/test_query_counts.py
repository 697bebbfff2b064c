from arena.contests.practice import open_practice
from tests import crowded


def test_no_page_asks_more_of_the_database_in_a_larger_contest(idle_pipeline):
    open_practice([])
    crowded.build("small", entrants=3, submissions=45)
    small = crowded.query_counts("small")
    crowded.build("large", entrants=150, submissions=1500)
    large = crowded.query_counts("large")
    assert {name: (small[name], large[name]) for name in small if large[name] > small[name]} == {}
