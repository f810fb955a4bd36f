"""The routes of clubs, members, invites and tokens.

Rights are checked in dependencies, so a 404 or a 403 comes before any complaint about the body's fields.
"""

from cliffhanger.api.switchboard import Router
from cliffhanger.clubs.routes import clubs, invites, members, metrics, sign_ins, tokens

router = Router()
router.include(clubs.router, members.router, invites.router, tokens.router, sign_ins.router, metrics.router)
