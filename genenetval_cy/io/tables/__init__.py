"""Tables of edges: delimited text, workbooks, matrices and SIF."""
