"""What makes a whole team legal (pp. 56, 85, 88)."""

import pytest

from cliffhanger.core.faults import Fault
from cliffhanger.games.fantastic_worlds.book import BOOK
from cliffhanger.games.fantastic_worlds.rules.builds import check_team
from cliffhanger.schemas.fantastic_worlds.builds import CharacterIn
from tests.fantastic_worlds.building import built, rules_with, vouch
from tests.support.fantastic_worlds import commander, model

OF_GRADE = {"1": "soldier", "2": "mercenary", "3": "rogue"}
TOTAL = {"method": "total-grades", "total": 7}
LIMITS = {"method": "grade-limits", "limits": {"3": 1, "2": 2, "1": 3}}
PARTIAL = {"method": "partial", "leader_grade": 3, "total": 7}
OVER, UNDER = "over-team-limit", "under-team-limit"


def said_of(*builds, rules=BOOK):
    remarks = check_team(rules, [CharacterIn.model_validate(build) for build in builds], limited=True)
    said = [(remark.cause if isinstance(remark, Fault) else None) or remark.code for remark in remarks]
    return [code for code in said if code != "unspent-points"]


@pytest.mark.parametrize(
    ("rule", "grades", "expected"),
    [
        (None, "333333", []),
        (TOTAL, "321", [UNDER]),
        (TOTAL, "3211", []),
        (TOTAL, "2221", []),
        (TOTAL, "32111", [OVER]),
        (LIMITS, "322111", []),
        (LIMITS, "32211", [UNDER]),
        (LIMITS, "3221111", [OVER]),
        (LIMITS, "3222111", [OVER]),
        (LIMITS, "3322111", [OVER]),
        (LIMITS, "222111", [UNDER, OVER]),
        ({"method": "grade-limits", "limits": {"2": 1}}, "21", [OVER]),
        (PARTIAL, "321", [UNDER]),
        (PARTIAL, "322", []),
        (PARTIAL, "331", []),
        (PARTIAL, "3221", [OVER]),
        (PARTIAL, "2221", ["lead-missing"]),
        (PARTIAL | {"leader_grade": 2}, "2221", []),
    ],
)
def test_a_team_over_its_limit_is_refused_and_one_under_it_is_warned(rule, grades, expected):
    said = said_of(*(model(OF_GRADE[grade]) for grade in grades), rules=rules_with(rule))
    assert [code for code in said if code != "no-leader"] == expected


def test_a_team_has_at_most_one_leader_who_is_grade_three():
    assert said_of(commander()) == []
    assert said_of(commander(leader=False)) == ["no-leader"]
    assert said_of(commander(), commander()) == ["two-leaders"]
    assert said_of(model("mercenary", leader=True)) == ["leader-grade"]


@pytest.mark.parametrize(
    ("builds", "expected"),
    [
        ([commander(), model("labor-robot")], ["no-master"]),
        ([commander(), {"pregen": "tk-7"}], ["no-master"]),
        ([commander("robotics"), model("labor-robot"), model("destructobot")], []),
        ([commander(), {"pregen": "vincent-mano"}, {"pregen": "tk-7"}], []),
        ([commander(), model("foreman-robot", "sentient")], []),
        ([commander(), model("specialist-robot", "pilot", vouch("robotics"))], ["vouched", "no-master"]),
        ([commander(), model("foreman-robot", "sentient", vouch("robotics")), model("labor-robot")], ["vouched"]),
    ],
)
def test_a_robot_is_sentient_or_has_a_sentient_master(builds, expected):
    assert said_of(*builds) == expected


@pytest.mark.parametrize(
    ("build", "points"),
    [
        (model("rogue"), 5),
        (model("mercenary"), 5),
        (model("soldier"), 0),
        (model("foreman-robot"), 0),
        (model("foreman-robot", "sentient"), 5),
        (model("labor-robot", vouch("sentient")), 0),
    ],
)
def test_a_sentient_model_of_grade_two_or_three_brings_five_hero_points(build, points):
    assert built(build).hero_points == points
