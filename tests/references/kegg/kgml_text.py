"""Tiny invented maps, written as text."""


def kgml(*elements, number="00001", org="tst", title="Test map"):
    body = "".join(elements)
    head = f'<pathway name="path:{org}{number}" org="{org}" title="{title}">'
    return f"{head}{body}</pathway>".encode()


def box(entry, genes=None, kind="gene", extra=""):
    names = " ".join(f"tst:{gene}" for gene in (genes or entry).split())
    return f'<entry id="{entry}" name="{names}" type="{kind}" {extra}/>'


def boxes(entries):
    return "".join(map(box, entries))


def compound(entry, name=None):
    return f'<entry id="{entry}" name="cpd:{name or entry}" type="compound"/>'


def group(entry, *parts):
    components = "".join(f'<component id="{part}"/>' for part in parts)
    return f'<entry id="{entry}" name="undefined" type="group">{components}</entry>'


def relation(first, second, kind="PPrel", subtype="activation", value=""):
    inner = f'<subtype name="{subtype}" value="{value}"/>'
    return f'<relation entry1="{first}" entry2="{second}" type="{kind}">{inner}</relation>'


def reaction(entry, substrate, product):
    return (
        f'<reaction id="{entry}"><substrate id="{substrate}"/><product id="{product}"/></reaction>'
    )


def chain(genes, **options):
    links = [relation(a, b) for a, b in zip(genes, genes[1:], strict=False)]  # noqa: RUF007
    return kgml(boxes(genes), *links, **options)


def folder_of(folder, *maps):
    folder.mkdir(exist_ok=True)
    for index, content in enumerate(maps):
        (folder / f"map{index}.xml").write_bytes(content)
    return folder
