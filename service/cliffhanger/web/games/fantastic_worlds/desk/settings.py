"""What a campaign begins with, and the limit on its new teams."""

from cliffhanger.web.forms import Form
from cliffhanger.web.gateway import Json


def setup_in(form: Form) -> Json:
    total = form.number("total")
    return {
        "team_rule": None if total is None else {"method": "total-grades", "total": total},
        "house_rules": {"upgrade_every": form.number("upgrade_every", 1)},
    }


def settings_in(form: Form) -> Json:
    return {"team_rule": _team_rule(form)}


def _team_rule(form: Form) -> Json | None:
    match method := form.text("method"):
        case "total-grades":
            return {"method": method, "total": form.number("total")}
        case "grade-limits":
            return {"method": method, "limits": {grade: form.number(f"grade_{grade}", 0) for grade in "123"}}
        case "partial":
            return {"method": method, "leader_grade": form.number("leader_grade"), "total": form.number("partial")}
    return None
