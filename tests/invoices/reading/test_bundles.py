import io
import zipfile
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from invoices.reading import Member, limits, unpack
from tests.support.documents import ubl

LOGO = b"\x89PNG logo"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def mail(*attachments, logo=True):
    message = EmailMessage()
    message["From"] = "ventas@example.com"
    message.set_content("<p>Adjunto la factura.</p>", subtype="html")
    if logo:
        message.add_related(LOGO, "image", "png", cid="<logo>", filename="logo.png", disposition="inline")
    for name, content in attachments:
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


def outcomes(name, content):
    return {member.name: member.error for member in unpack(name, content)}


def test_a_plain_file_is_itself():
    assert list(unpack("a/b.zip", ubl())) == [Member("a/b.zip", ubl())]


def test_every_member_is_accounted_for_and_litter_is_not():
    litter = dict.fromkeys(["__MACOSX/nov/._a.xml", "nov/.DS_Store", "Thumbs.db", "nov/"], b"x")
    files = {"nov/a.xml": ubl(), "in.zip": zipped({"..\\b.xml": ubl()}), "empty.pdf": b"", "cut.zip": b"PK\x03\x04.."}
    assert outcomes("all.zip", zipped(litter | files)) == {
        "all.zip/nov/a.xml": None,
        "all.zip/in.zip/b.xml": None,
        "all.zip/empty.pdf": "all.zip/empty.pdf: The file is empty.",
        "all.zip/cut.zip": "all.zip/cut.zip: The ZIP file is damaged or truncated.",
    }


def test_a_damaged_or_encrypted_member_spares_the_others():
    archive = bytearray(zipped({"a.xml": b"<spoilt/>", "b.xml": ubl(), "c.xml": ubl()}, zipfile.ZIP_STORED))
    archive[archive.rindex(b"PK\x01\x02") + 8] |= 1
    first, second, third = outcomes("z", bytes(archive).replace(b"spoilt", b"spoils")).values()
    assert "damaged" in first and second is None and "encrypted" in third


def test_attachments_of_a_message_and_of_one_forwarded_in_it():
    message = mail(("factura nº 1.xml", ubl()), ("factura nº 1.xml", ubl()))
    message.add_attachment(mail(("old.zip", zipped({"a.xml": ubl()}))))
    members = list(unpack("m.eml", message.as_bytes()))
    assert [m.name for m in members] == ["m.eml/factura nº 1.xml", "m.eml/factura nº 1.xml (2)", "m.eml/old.zip/a.xml"]
    assert {member.content for member in members} == {ubl()}


def test_a_picture_that_is_all_a_message_has_is_kept():
    assert outcomes("m.eml", mail().as_bytes()) == {"m.eml/logo.png": None}


def test_a_bundle_with_nothing_in_it_says_so():
    assert outcomes("m.eml", mail(logo=False).as_bytes()) == {"m.eml": "m.eml: The e-mail has no attachments."}
    assert outcomes("z.zip", zipped({})) == {"z.zip": "z.zip: It holds no documents."}


def test_nesting_is_bounded():
    content = ubl()
    for depth in range(1, limits.MAX_NESTING + 2):
        content = zipped({"z": content})
        [member] = unpack("z", content)
        assert ("nested" in (member.error or "")) == (depth > limits.MAX_NESTING)


@pytest.mark.parametrize(("limit", "value"), [("MAX_MEMBERS", 5), ("MAX_UNPACKED_BYTES", 4 * len(ubl()))])
def test_limits_count_across_levels(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    [refused] = unpack("z", zipped({f"{n}.xml": ubl() for n in range(6)}))
    assert "limit" in refused.error
    inner = zipped({f"{n}.xml": ubl() for n in range(3)})
    *read, last = unpack("z", zipped(dict.fromkeys("ab", inner)))
    assert 0 < len(read) < 5 and last.name == "z" and "The rest was not read" in last.error


def test_a_swarm_of_parts_is_refused_before_it_is_parsed():
    swarm = b"From: a@example.com\nContent-Type: multipart/mixed; boundary=b\n" + b"\n--b\n" * 1_000_000
    assert "limit of 10000 files" in outcomes("m.eml", swarm)["m.eml"]


@given(st.sampled_from([zipped({"a.xml": ubl(), "b/c.xml": ubl()}), mail(("a.xml", ubl())).as_bytes()]), st.data())
def test_any_damage_still_yields_something(content, data):
    at = data.draw(st.integers(0, len(content)))
    members = list(unpack("f", content[:at] + data.draw(st.binary(max_size=4)) + content[at + 2 :]))
    assert members and all(member.name.startswith("f") for member in members)
