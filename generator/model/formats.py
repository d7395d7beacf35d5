"""A plate as 3MF or as binary STL, in millimetres."""

import io
import zipfile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from tilefolio.common.language import language_code
from tilefolio.generator.drawing.fonts import printable
from tilefolio.generator.model.plates import Body, PlacedBody, Plate

_MODEL = "3D/3dmodel.model"
_CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
_MATERIALS = "http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
_PRUSA_OBJECTS = "Metadata/Slic3r_PE_model.config"
_PACKAGE = {
    "[Content_Types].xml": (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="config" ContentType="text/xml"/>'
        '<Default Extension="model" '
        'ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>'
    ),
    "_rels/.rels": (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="model" Target="/{_MODEL}" '
        'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
    ),
}
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def _numbered(plate: Plate) -> tuple[dict[str, int], dict[int, PlacedBody]]:
    """The id of each colour, which is also its filament's number, and the objects by their ids.

    Each copy is an object of its own, since PrusaSlicer gives further instances no extruder.
    """
    colours = dict.fromkeys(body.colour for body, _ in plate)
    groups = {colour: number for number, colour in enumerate(colours, 1)}
    return groups, dict(enumerate(plate, len(groups) + 1))


def _mesh(body: Body) -> str:
    """Written as text: it is only numbers, and a tree of as many elements is slow."""
    corners, triples = (each.tolist() for each in body.mesh)
    vertices = "".join([f'<vertex x="{x:.4f}" y="{y:.4f}" z="{z:.4f}" />' for x, y, z in corners])
    triangles = "".join([f'<triangle v1="{a}" v2="{b}" v3="{c}" />' for a, b, c in triples])
    return f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>"


def _model(plate: Plate, title: str, description: str) -> str:
    """Bambu Studio and OrcaSlicer read colour groups, not base materials.

    They look for the prefix `m` as it is written, and OrcaSlicer keeps one colour of each group.
    """
    spaces = {"xmlns": _CORE, "xmlns:m": _MATERIALS}
    model = Element("model", spaces | {"unit": "millimeter", "xml:lang": language_code()})
    for name, text in ("Title", title), ("Description", description), ("Application", "Tilefolio"):
        SubElement(model, "metadata", name=name).text = printable(text)
    resources, build = SubElement(model, "resources"), SubElement(model, "build")
    groups, objects = _numbered(plate)
    for colour, number in groups.items():
        group = SubElement(resources, "m:colorgroup", id=str(number))
        SubElement(group, "m:color", color=colour.upper())
    for number, (body, _) in objects.items():
        looks = {"name": printable(body.name), "pid": str(groups[body.colour]), "pindex": "0"}
        SubElement(SubElement(resources, "object", looks, id=str(number), type="model"), "mesh")
    for number, (_, (a, b, c, d, x, y)) in objects.items():
        rows = (f"{round(each, 6) + 0:.10g}" for each in (a, b, 0, c, d, 0, 0, 0, 1, x, y, 0))
        SubElement(build, "item", objectid=str(number), transform=" ".join(rows))
    first, *rest = ElementTree.tostring(model, "unicode").split("<mesh />")
    meshes = (_mesh(body) for body, _ in plate)
    return first + "".join(mesh + after for mesh, after in zip(meshes, rest, strict=True))


def _prusa_objects(plate: Plate) -> str:
    """PrusaSlicer reads no colours from a model, so each colour is given an extruder."""
    config, (groups, objects) = Element("config"), _numbered(plate)
    for number, (body, _) in objects.items():
        name, entry = printable(body.name), SubElement(config, "object", id=str(number))
        for key, value in ("name", name), ("extruder", str(groups[body.colour])):
            SubElement(entry, "metadata", type="object", key=key, value=value)
        volume = SubElement(entry, "volume", firstid="0", lastid=str(len(body.mesh[1]) - 1))
        SubElement(volume, "metadata", type="volume", key="name", value=name)
    return ElementTree.tostring(config, "unicode")


def threemf_of(plate: Plate, title: str, description: str) -> bytes:
    texts = {_MODEL: _model(plate, title, description), _PRUSA_OBJECTS: _prusa_objects(plate)}
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as package:
        for name, text in (_PACKAGE | texts).items():
            entry = zipfile.ZipInfo(name)  # which has a fixed date
            entry.create_system = 0
            xml = f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'
            package.writestr(entry, xml, zipfile.ZIP_DEFLATED, compresslevel=3)
    return stream.getvalue()


def stl_of(plate: Plate) -> bytes:
    triangles = np.concatenate([each.triangles() for each in plate])
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    facets = np.zeros(len(triangles), _FACET)
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
    facets["corners"] = triangles
    header = b"Tilefolio, in millimetres".ljust(80)
    return header + len(facets).to_bytes(4, "little") + facets.tobytes()
