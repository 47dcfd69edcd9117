"""One small network in each graph format: PGI1 to HXK1 twice, with PFK1 to PGI1 between."""

import io
import json

import openpyxl

NODES = [
    (11, "HXK1", 1.0, 2.0),
    (12, "PGI1", 3.0, 4.0),
    (13, "PFK1", 5.0, 6.0),
    (14, "NA", 7.0, 8.0),
]
LINKS = [(12, 11, 0.5), (13, 12, 0.25), (12, 11, 0.75)]


def _filled(node, edge):
    return "".join([*(node.format(*row) for row in NODES), *(edge.format(*row) for row in LINKS)])


GRAPHML = (
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    '<key id="n" for="node" attr.name="name"/><key id="x" attr.name="x" attr.type="double"/>'
    '<key id="y" attr.name="y" attr.type="double"/>'
    '<key id="s" for="node" attr.name="size" attr.type="int"><default>3</default></key>'
    '<key id="w" for="edge" attr.name="weight" attr.type="double"/><graph edgedefault="undirected">'
    + _filled(
        '<node id="{}"><data key="n">{}</data>'
        '<data key="x">{}</data><data key="y">{}</data></node>',
        '<edge source="{}" target="{}"><data key="w">{}</data></edge>',
    )
    + "</graph></graphml>"
)
XGMML = (
    '<?xml version="1.0"?><graph xmlns="http://www.cs.rpi.edu/XGMML" directed="0">'
    + _filled(
        '<node id="{}" label="{}"><att name="size" type="integer" value="3"/>'
        '<graphics x="{}" y="{}"/></node>',
        '<edge source="{}" target="{}"><att name="weight" type="real" value="{}"/></edge>',
    )
    + "</graph>"
)
GML = (
    'Creator "edge [ test"\ngraph [\n directed 0\n'
    + _filled(
        ' node [ id {} label "{}" size 3 graphics [ x {} y {} ] ]\n',
        " edge [ source {} target {} weight {} ]\n",
    )
    + "]"
)
CYJS = {
    "elements": {
        "nodes": [
            {
                "data": {"id": str(n), "SUID": n, "name": name, "size": 3},
                "position": {"x": x, "y": y},
            }
            for n, name, x, y in NODES
        ],
        "edges": [{"data": {"source": str(s), "target": str(t), "weight": w}} for s, t, w in LINKS],
    }
}
CX = [
    {"nodes": [{"@id": n, "n": name} for n, name, _, _ in NODES]},
    *({"edges": [{"@id": n, "s": s, "t": t}]} for n, (s, t, _) in enumerate(LINKS)),
    {"nodeAttributes": [{"po": [11, 12, 13, 14], "n": "size", "v": "3", "d": "integer"}]},
    {
        "edgeAttributes": [
            {"po": n, "n": "weight", "v": str(e[2]), "d": "double"} for n, e in enumerate(LINKS)
        ]
    },
    {"cartesianLayout": [{"node": n, "x": x, "y": y} for n, _, x, y in NODES]},
]
CX2 = [
    {"CXVersion": "2.0", "hasFragments": False},
    {"attributeDeclarations": [{"nodes": {"name": {"a": "n"}, "size": {"d": "integer", "v": 3}}}]},
    {"nodes": [{"id": n, "x": x, "y": y, "v": {"n": name}} for n, name, x, y in NODES]},
    {"edges": [{"id": n, "s": s, "t": t, "v": {"weight": w}} for n, (s, t, w) in enumerate(LINKS)]},
    {"status": [{"success": True}]},
]
GRAPHS = {"graphml": GRAPHML, "xgmml": XGMML, "gml": GML} | {
    extension: json.dumps(content)
    for extension, content in {"cyjs": CYJS, "cx": CX, "cx2": CX2}.items()
}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
