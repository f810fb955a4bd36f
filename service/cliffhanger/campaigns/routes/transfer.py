"""Taking a campaign away, and bringing one in."""

from fastapi import Request, Response

from cliffhanger.api.bodies import import_limit
from cliffhanger.api.dependencies import AppSettings
from cliffhanger.api.long_work import in_thread
from cliffhanger.api.routing import api_router
from cliffhanger.campaigns.audit.exports import audit_export, export_json, with_size_warning
from cliffhanger.campaigns.audit.loading import read_whole_history
from cliffhanger.campaigns.dependencies import AccessToCampaign, ClubCampaignCreator, Games, Replays
from cliffhanger.campaigns.read.attachments import read_attachments
from cliffhanger.campaigns.read.people import seated
from cliffhanger.campaigns.rules.history import seats_in
from cliffhanger.campaigns.views import written_campaign_with_finale
from cliffhanger.campaigns.write.executor import CommandExecutor
from cliffhanger.campaigns.write.importing import require_clean, store_import
from cliffhanger.core import dice
from cliffhanger.schemas.exports import Export, NamedSeat
from cliffhanger.schemas.games import WrittenCampaign

router = api_router("Trust")

_EXPORT_AS_BODY = {
    "required": True,
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Export"}}},
}


@router.get("/campaigns/{campaign_id}/export", response_model=Export)
async def export_campaign(access: AccessToCampaign, replays: Replays, settings: AppSettings) -> Response:
    """Organisers only. All that is needed to check the campaign offline, or to rebuild it on any server."""
    access.caller.require_organiser()
    async with replays.turn(), access.database.snapshot() as connection:
        history = await read_whole_history(connection, access.campaign)
        people = await seated(connection, access.campaign, seats_in(history.all_entries))
        attachments = await read_attachments(connection, access.campaign)
    seats = [NamedSeat(seat=person.seat, name=person.name) for person in people]
    export = await in_thread(export_json, history, seats, attachments)
    headers = {"Content-Disposition": f'attachment; filename="cliffhanger-{access.campaign.id}.json"'}
    content = with_size_warning(export, settings.import_limit_mib)
    return Response(content, headers=headers, media_type="application/json")


@router.post(
    "/clubs/{club_id}/imports",
    status_code=201,
    response_model=WrittenCampaign,
    openapi_extra={"requestBody": _EXPORT_AS_BODY} | import_limit(),
)
async def import_campaign(request: Request, creator: ClubCampaignCreator, games: Games, replays: Replays) -> Response:
    """Organisers only. Audits an export, then stores all of it or nothing, as a new campaign with a new seed.

    Its teams are the importer's until handed over. The body may be up to 64 MiB, unless the server sets another limit.
    """
    content = await request.body()
    async with replays.turn():
        export = await replays.run(
            len(content), audit_export, content, {id_: game.engine for id_, game in games.items()}
        )
    require_clean(export)
    seed = dice.new_seed()

    async def store(executor: CommandExecutor) -> WrittenCampaign:
        written = await store_import(executor, export, dice.commitment(seed))
        return await written_campaign_with_finale(executor.connection, written)

    return await creator.create(games[export.game], seed, store, first_seat=export.last_seat + 1)
