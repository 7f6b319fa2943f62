"""The article's Example 4, for tests that need any fight at all."""

START = (
    "/duel start attacker:Sherman defender:Panther range:2 facing:rear turn:2 pivot:hull "
    "attacker_crew:CE"
)
# The Sherman hits on 8 or less, and eliminates on less than 9 but more than 4.
KILL = "4,2 3,3"
BOTH_MISS = "6,5 6,5"
