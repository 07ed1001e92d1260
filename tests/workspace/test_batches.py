import io
import zipfile

from tests.support.stock import stock, ubl
from workspace.workspace import Workspace


def zipped(**members):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as file:
        for name, content in members.items():
            file.writestr(f"{name}.xml", content)
    return archive.getvalue()


def test_every_file_has_an_outcome_and_is_decided_in_order_however_the_jobs_run(any_engine, tmp_path):
    workspace = Workspace(data_dir=tmp_path, database_url=any_engine.url.render_as_string())
    batches = workspace.batches
    stock(workspace, vendors=1, orders=1, quantity=10)
    filler = [(f"{n}.txt", b"not an invoice") for n in range(12)]
    files = [
        ("first.xml", ubl("A-1", 0, 0, 6)),
        *filler,
        ("month.zip", zipped(second=ubl("A-2", 0, 0, 5), broken=b"<Invoice", again=ubl("A-01", 0, 0, 1))),
        ("empty.pdf", b""),
    ]
    batch_id = batches.submit(workspace.accounts.actor(), files)

    lots = batches.open(batch_id)
    assert batches.open(batch_id) == lots
    for lot in [*lots[::-1], *lots]:
        batches.work(batch_id, lot)

    outcomes = batches.outcomes(batch_id)
    assert [(o.name, o.record.verdict) for o in outcomes if o.record] == [
        ("first.xml", "APPROVE"),
        ("month.zip/second.xml", "FLAG_FOR_AUDIT"),
        ("month.zip/again.xml", "REJECT"),
    ]
    assert [o.name in o.error for o in outcomes if not o.record] == [True] * 14
    assert (batches.progress(batch_id).done, batches.progress(batch_id).finished) == (17, True)
    assert batches.unfinished() == []


def test_a_batch_of_nothing_readable_still_finishes(workspace):
    batches = workspace.batches
    batch_id = batches.submit(workspace.accounts.actor(), [("nothing.zip", zipped())])
    for lot in batches.open(batch_id):
        batches.work(batch_id, lot)
    assert batches.progress(batch_id).finished
    assert "nothing.zip" in batches.outcomes(batch_id)[0].error
