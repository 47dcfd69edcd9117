"""Names of the columns that we add to networks. Users' saved files rely on them."""

PREFIX = "GeneNetVal::"

INTERACTION = "interaction"
SUGGESTED_INTERACTION = "suggested by GeneNetVal"
"""Set in the call that makes the edge, so that no suggestion is ever without a mark."""

COMPUTED = ("level", "status", "score", "support", "evidence", "pathways")
"""What a scoring says of each edge, without the prefix."""

LEVEL = PREFIX + "level"
STATUS = PREFIX + "status"
SCORE = PREFIX + "score"
SUPPORT = PREFIX + "support"
EVIDENCE = PREFIX + "evidence"
PATHWAYS = PREFIX + "pathways"
DECISION = PREFIX + "decision"
NOTE = PREFIX + "note"
SUGGESTED = PREFIX + "suggested"
HIDDEN = PREFIX + "hidden"
ARROW = PREFIX + "arrow"
REPEATED = PREFIX + "repeated"

KEGG_ID = PREFIX + "kegg_id"
MATCH = PREFIX + "match"
LABEL = PREFIX + "label"
LABEL_WIDTH = PREFIX + "label_width"

PREVIOUS_STYLE = PREFIX + "previous_style"
VALIDITY = PREFIX + "validity"
REFERENCE = PREFIX + "reference"
SCORING = PREFIX + "scoring"
FORMAT = PREFIX + "format"
CURATED_FROM = PREFIX + "curated_from"
CUTOFF = PREFIX + "cutoff"
