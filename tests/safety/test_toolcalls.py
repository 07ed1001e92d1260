"""Schemas and right answers written by others, through the boundary of a real run."""

import json

import pytest

from agent.arguments import SchemaArguments
from agent.tool import Result, Tool
from benchmarks.toolcalls import corruptions, faulted_paths, right_calls
from tests.support.rig import Rig, outcomes
from tests.support.scripted import call


@pytest.fixture(scope="module")
def calls(shared):
    found = list(right_calls(shared / "toolcalls" / "bfcl-dev.jsonl"))
    assert len(found) >= 60
    return found


def test_every_right_call_runs_with_its_arguments_unchanged(engine, calls):
    rig, received = Rig(engine), []

    def function(_, values):
        received.append(json.dumps(values))
        return Result()

    rig.tools = [Tool(f"tool{n}", c.name, SchemaArguments(c.schema), function) for n, c in enumerate(calls)]
    sent = [call(f"tool{n}", json.dumps(c.spellings[0])) for n, c in enumerate(calls)]
    state = rig.ask("Go", sent, "Done", calls=len(sent), tokens=10**6, seconds=600)
    assert outcomes(state) == ["OK"] * len(calls)
    assert sorted(received) == sorted(made.arguments for made in sent)


def test_every_accepted_spelling_fits(calls):
    assert [(c.case, given) for c in calls for given in c.spellings if faulted_paths(c, given)] == []


@pytest.mark.parametrize("seed", range(3))
def test_every_corruption_is_rejected_with_its_path_and_no_other(calls, seed):
    tried = [(c.case, path, faulted_paths(c, wrong)) for c in calls for wrong, path in corruptions(c, seed)]
    assert len(tried) > 3 * len(calls)
    assert [entry for entry in tried if entry[2] != {entry[1]}] == []
