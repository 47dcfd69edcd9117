"""Small GPML files in either version, from one description."""

from xml.sax.saxutils import quoteattr

VERSIONS = ("2013a", "2021")
_HEADS_2021 = {
    "Arrow": "Directed",
    "TBar": "Inhibition",
    "mim-transcription-translation": "TranscriptionTranslation",
}
_RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'


def node(key, kind="GeneProduct", *, label=None, xref=("", ""), group="", at=(0, 0), state=""):
    return "node", locals()


def metabolite(key, **options):
    return node(key, "Metabolite", **options)


def group(key, style="Group", *, inside=""):
    return "group", locals()


def line(start, end, head="Arrow", *, back="", anchor="", papers=(), tag="Interaction", **drawn):
    return "line", locals()


def gpml(*elements, version="2013a", title="Invented", organism="Homo sapiens"):
    new = version == "2021"
    body = "".join(_WRITERS[kind](new, **fields) for kind, fields in elements)
    papers = {paper for _, fields in elements for paper in fields.get("papers", ())}
    cited = "".join(_citation(new, paper) for paper in sorted(papers))
    names = _attributes(new, Organism=organism, **{"title" if new else "Name": title})
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<Pathway {names} '
        f'xmlns="http://pathvisio.org/GPML/{version}">{body}{cited}</Pathway>'
    ).encode()


def _attributes(new, **values):
    renamed = {"GraphId": "elementId", "GraphRef": "elementRef", "Style": "type"}
    renamed |= {"Database": "dataSource", "ID": "identifier"}
    return " ".join(
        f"{renamed.get(name, name[0].lower() + name[1:]) if new else name}={quoteattr(str(value))}"
        for name, value in values.items()
        if value != ""
    )


def _member(new, key):
    return key if new or not key else f"members of {key}"


def _node(new, key, kind, label, xref, group, at, state):
    names = _attributes(
        new, GraphId=key, TextLabel=label or key, Type=kind, GroupRef=_member(new, group)
    )
    place = _attributes(new, CenterX=at[0], CenterY=at[1], Width=60, Height=20)
    inner = f"<Graphics {place}/><Xref {_attributes(new, Database=xref[0], ID=xref[1])}/>"
    if state and new:
        inner += f'<States><State elementId="{state}" textLabel="P"/></States>'
    after = f'<State GraphId="{state}" GraphRef="{key}"/>' if state and not new else ""
    return f"<DataNode {names}>{inner}</DataNode>{after}"


def _group(new, key, style, inside):
    ids = {"GraphId": key, "GroupId": "" if new else _member(new, key)}
    return f"<Group {_attributes(new, **ids, Style=style, GroupRef=_member(new, inside))}/>"


def _line(new, start, end, head, back, anchor, papers, tag, drawn):
    points = ""
    for to, arrow, (x, y, across, down) in zip(
        (start, end), (back, head), drawn.get("ends", [(0, 0, 0, 0)] * 2), strict=True
    ):
        if new:
            arrow = _HEADS_2021.get(arrow, arrow.removeprefix("mim-").title()) or "Undirected"
        place = {"X": x, "Y": y, "RelX": across, "RelY": down}
        points += f"<Point {_attributes(new, **place, GraphRef=to, ArrowHead=arrow)}/>"
    points += f"<Anchor {_attributes(new, GraphId=anchor)}/>" if anchor else ""
    style = _attributes(new, ConnectorType=drawn.get("connector", ""))
    if new:
        cited = "".join(f'<CitationRef elementRef="p{paper}"/>' for paper in papers)
        return f"<{tag}><Waypoints>{points}</Waypoints><Graphics {style}/>{cited}</{tag}>"
    cited = "".join(f"<BiopaxRef>p{paper}</BiopaxRef>" for paper in papers)
    return f"<{tag}>{cited}<Graphics {style}>{points}</Graphics></{tag}>"


def _citation(new, paper):
    if new:
        xref = f'<Xref identifier="{paper}" dataSource="pubmed"/>'
        return f'<Citation elementId="p{paper}">{xref}</Citation>'
    return (
        f'<Biopax><PublicationXref {_RDF} rdf:id="p{paper}"><ID>{paper}</ID><DB>PubMed</DB>'
        "</PublicationXref></Biopax>"
    )


_WRITERS = {"node": _node, "group": _group, "line": _line}
