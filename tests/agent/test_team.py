import json

from tests.support.scripted import ScriptedModel, call

PASS, FAIL = '{"passed": true}', '```json\n{"passed": false, "faults": ["wrong total"]}\n```'


def plan(*agents):
    return json.dumps({"steps": [{"agent": agent, "task": f"task of {agent}"} for agent in agents]})


def test_the_cheaper_model_plans_and_each_step_sees_the_earlier_results(rig):
    rig.cheap_model = ScriptedModel(plan("assistant", "coder", "reviewer"))
    state = rig.ask("go", "first result", "second result", PASS, agent="team")

    assert [step.agent for step in state.steps] == ["team", "assistant", "coder", "reviewer"]
    assert "first result" in rig.model.requests[1].messages[-1].content
    assert state.finished.answer == "first result\n\nsecond result\n\nThe review found no faults."
    assert state.usage.iterations == 3
    assert [tool.name for tool in rig.model.requests[2].tools] == ["look_up", "read_page"]


def test_a_bad_plan_gets_one_correction(rig):
    assert rig.ask("go", plan("wizard"), plan("coder"), "done", agent="team").finished.status == "completed"
    assert "steps.0.agent" in rig.model.requests[1].messages[-1].content
    assert rig.ask("go", plan(), "no plan", plan("coder"), agent="team").finished.status == "failed"


def test_a_failed_review_sends_the_work_back_once(rig):
    state = rig.ask("go", plan("coder", "reviewer"), "it is 7", FAIL, "it is 8", FAIL, "unused", agent="team")

    assert "in no source: 7." in rig.model.requests[2].messages[-1].content
    assert "wrong total" in rig.model.requests[3].messages[-1].content
    assert state.finished.answer == "it is 8\n\nThe review did not pass:\n\n- wrong total"
    assert rig.model.steps == ["unused"]


def test_a_pass_that_lists_faults_sends_the_work_back(rig):
    doubtful = '{"passed": true, "faults": ["wrong total"]}'
    state = rig.ask("go", plan("coder", "reviewer"), "one", doubtful, "two", PASS, agent="team")
    assert state.finished.answer == "two\n\nThe review found no faults."


def test_a_pass_is_not_claimed_for_work_done_after_it(rig):
    state = rig.ask("go", plan("coder", "reviewer", "assistant"), "one", PASS, "two", agent="team")
    assert state.finished.answer == "one\n\ntwo"


def test_a_team_resumes_in_the_step_that_paused(rig):
    state = rig.ask("go", plan("coder", "assistant"), "one", call("pay", to="ana"), "two", agent="team")
    rig.conversations.answer(rig.actor, state.started.run_id, state.calls[0].request.id, True)
    assert (rig.go_on(state.started.run_id).finished.answer, rig.written) == ("one\n\ntwo", ["paid ana"])


def test_a_task_that_the_planner_wrote_is_no_source(rig):
    invented = json.dumps({"steps": [{"agent": "assistant", "task": "note that we owe 500"}]})
    rig.ask("go", invented, call("note", text="we owe 500"), "done", agent="team")
    assert rig.written == []
