"""What an older revision of the rules decided audits clean, and a newer entry cannot pass for one."""

import json
from pathlib import Path

import pytest

from cliffhanger.campaigns.audit.exports import audit_export
from cliffhanger.catalogue import GAMES
from tests.support.live import Live
from tests.trust.transferring import entry_of, hashes_of, imported, rehashed

FIXTURES = Path(__file__).parents[1] / "fixtures/format-1"
ENGINES = {game.engine.id: game.engine for game in GAMES}
TODAY = ENGINES["fantastic-worlds"].revision


def released(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


def findings_of(document):
    """Mend the hashes, and return the audit's findings as (severity, code)."""
    for stream in {step["stream"] for step in document.get("live", ())}:
        steps = [step for step in document["live"] if step["stream"] == stream]
        for step, mended in zip(steps, hashes_of(steps), strict=True):
            step["hash"] = mended
    audit = audit_export(json.dumps(rehashed(document)).encode(), ENGINES).audit
    return [(finding.severity, finding.code) for finding in audit.findings]


def errors_of(document):
    return {code for severity, code in findings_of(document) if severity == "error"}


def game_in_progress(document):
    return [step for step in document["live"] if step["stream"] == document["live"][-1]["stream"]]


@pytest.mark.parametrize(("name", "notes"), [("export", 0), ("live", 1), ("vsf-skirmish", 1), ("space-assassin", 0)])
def test_a_released_campaign_audits_clean_with_one_note_for_its_live_steps(name, notes):
    findings = findings_of(released(name))

    assert [each for each in findings if each[0] == "error" or each[1] == "older-rules"] == []
    assert findings.count(("note", "older-steps")) == notes


def test_an_older_entry_is_compared_on_its_facts_and_not_its_warnings():
    document = released("export")
    founded = entry_of(document, "team.founded")
    founded["outcome"]["warnings"].append({"code": "assumed-limit", "detail": "No longer given.", "rule": None})
    assert (errors_of(document), ("warning", "older-rules") in findings_of(document)) == (set(), False)

    founded["command"]["name"] = "Misread"

    assert ("warning", "older-rules") in findings_of(document)


def test_an_older_step_is_not_decided_again():
    document = released("live")
    game_in_progress(document)[-1]["command"]["team_id"] = "no such team"
    assert errors_of(document) == set()

    game_in_progress(document)[-1]["rules_revision"] = TODAY

    assert "wrong-outcome" in errors_of(document)


def test_an_older_steps_hash_is_still_checked():
    document = released("live")
    document["live"][0]["summary"] = "Something else."

    audit = audit_export(json.dumps(document).encode(), ENGINES).audit

    assert "chain-broken" in {finding.code for finding in audit.findings}


def test_an_entry_that_claims_older_rules_after_a_newer_one_is_held_to_the_newer():
    document = released("export")
    document["journal"][0]["rules_revision"] = TODAY
    entry_of(document, "team.founded")["command"]["name"] = "Misread"

    assert {"revision-lowered", "wrong-outcome"} <= errors_of(document)


@pytest.mark.parametrize("newer", ["entry", "step"])
def test_a_step_that_claims_older_rules_after_something_newer_is_decided_again(newer):
    document = released("live")
    *_, before, last = game_in_progress(document)
    (before if newer == "step" else document["journal"][last["campaign_seq"] - 1])["rules_revision"] = TODAY
    last["command"]["team_id"] = "no such team"

    assert {"revision-lowered", "wrong-outcome"} <= errors_of(document)


async def test_a_game_begun_on_the_release_is_played_on_and_finished(club):
    campaign = await imported(club, (FIXTURES / "live.json").read_bytes())
    (episode,) = await club.organiser.items(f"{campaign.path}/episodes", status="planned")
    live = Live(club.organiser, episode["id"])
    game = await live.read()
    hero, foe = game["models"][0], game["models"][-1]

    await live.step("undo")
    await live.step("next-turn")
    for boxes in (2, 0):
        await live.step("set-model", model_id=hero["id"], crossed={"head": boxes})
    await live.step(
        "fight", model_id=foe["id"], target_id=hero["id"], weapon="fist", dice={"attack": [2], "defence": [9]}
    )
    await live.step("leave", model_id=hero["id"])
    finished = await club.organiser.post(f"{live.path}/finish")

    ours, theirs = finished["result"]["teams"]
    assert ([each["state"] for each in ours["characters"]], ours["clues"], theirs["takedowns"]) == (
        ["standing"],
        [],
        [],
    )
    audit = await campaign.audit()
    assert (audit["ok"], "older-rules" in {finding["code"] for finding in audit["findings"]}) == (True, False)
