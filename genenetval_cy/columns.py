"""Names of the columns that we add to networks. Users' saved files rely on them."""

PREFIX = "GeneNetVal::"

LEVEL = PREFIX + "level"
STATUS = PREFIX + "status"
SCORE = PREFIX + "score"
SUPPORT = PREFIX + "support"
EVIDENCE = PREFIX + "evidence"
PATHWAYS = PREFIX + "pathways"
DECISION = PREFIX + "decision"
NOTE = PREFIX + "note"
SUGGESTED = PREFIX + "suggested"

KEGG_ID = PREFIX + "kegg_id"
MATCH = PREFIX + "match"
LABEL = PREFIX + "label"
