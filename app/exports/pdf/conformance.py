"""Taking back a PDF's claims to meet a standard, which its marked-up copy doesn't.

The marks are transparent and untagged, and the summary's fonts aren't embedded: PDF/A, PDF/UA,
PDF/X and their kin each forbid some of that.
"""

from lxml import etree
from pikepdf import Dictionary, Name, Pdf, PdfError, Stream

# The namespaces in XMP that serve only to make such a claim.
_NAMESPACES = {
    "http://www.aiim.org/pdfa/ns/id": "PDF/A",
    "http://www.aiim.org/pdfua/ns/id": "PDF/UA",
    "http://www.aiim.org/pdfe/ns/id": "PDF/E",
    "http://www.npes.org/pdfx/ns/id": "PDF/X",
    "http://www.npes.org/pdfvt/ns/id": "PDF/VT",
    "http://www.npes.org/pdfvcr/ns/id": "PDF/VCR",
    "http://pdfa.org/declarations": "the standards of its PDF Declarations",
}
# How the keys begin that make one in the information dictionary, or in XMP's copy of that.
_KEYS = {"GTS_PDFA": "PDF/A", "GTS_PDFX": "PDF/X", "GTS_PDFVT": "PDF/VT", "ISO_PDFE": "PDF/E"}
_SCHEMA_URI = "{http://www.aiim.org/pdfa/ns/schema#}namespaceURI"


def withdraw_claims(pdf: Pdf) -> list[str]:
    """Gives the standards that were claimed. Other metadata and colour profiles stay."""
    claimed = set()
    info = pdf.trailer.get(Name.Info)
    if isinstance(info, Dictionary):
        for key in list(info.keys()):
            if standard := _claimed_by(key[1:]):
                claimed.add(standard)
                del info[key]
    for holder in (pdf.Root, *(page.obj for page in pdf.pages)):
        if isinstance(metadata := holder.get(Name.Metadata), Stream):
            claimed |= _withdraw_from(metadata)
    if isinstance(marking := pdf.Root.get(Name.MarkInfo), Dictionary) and marking.get(Name.Marked):
        marking.Suspects = True  # The tags still serve readers, but no longer cover everything.
    return sorted(claimed)


def _withdraw_from(metadata: Stream) -> set[str]:
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    try:
        root = etree.fromstring(metadata.read_bytes(), parser)
    except (etree.XMLSyntaxError, PdfError):  # What can't be read claims nothing.
        return set()
    claimed = set()
    for element in [] if root is None else list(root.iter(etree.Element)):
        for name in map(str, element.keys()):
            if standard := _claimed_by(name):
                claimed.add(standard)
                del element.attrib[name]
        standard = _claimed_by(str(element.tag))
        described = element.get(_SCHEMA_URI) or element.findtext(_SCHEMA_URI) or ""
        if (standard or _standard_of(described)) and (parent := element.getparent()) is not None:
            claimed |= {standard} if standard else set()
            parent.remove(element)
    if claimed:
        declared = (it for element in root.iter(etree.Element) for it in element.nsmap.items())
        kept = {prefix for prefix, uri in declared if prefix and not _standard_of(uri)}
        etree.cleanup_namespaces(root, keep_ns_prefixes=sorted(kept))
        metadata.write(etree.tostring(root.getroottree(), encoding="utf-8"))
    return claimed


def _claimed_by(name: str) -> str | None:
    """Of a key, or of a name in XML as `{namespace}name`."""
    namespace, _, key = name.removeprefix("{").rpartition("}")
    return _standard_of(namespace) or next((_KEYS[it] for it in _KEYS if key.startswith(it)), None)


def _standard_of(namespace: str) -> str | None:
    return next((_NAMESPACES[it] for it in _NAMESPACES if namespace.strip().startswith(it)), None)
