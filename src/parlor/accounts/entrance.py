"""The routes by which people come and go: as a guest, with a password, or with a one-time link."""

from fastapi import APIRouter, HTTPException, Request, Response, status

from parlor.accounts import passwords, roster, tickets
from parlor.accounts.door import Door, new_player
from parlor.accounts.own_account import describe
from parlor.infra import limits
from parlor.infra.database import Database
from parlor.infra.identity import (
    AnyPlayer,
    Member,
    address,
    begin_session,
    ending_sessions,
    rules_for,
    sign_this_browser_out,
    visitor,
)
from parlor.infra.members import name_key
from parlor.infra.settings import Settings
from parlor.infra.sockets import Sockets
from parlor.protocol.accounts import (
    ClerkSite,
    NameChoice,
    PasswordReset,
    SignIn,
    SignOut,
    SignUp,
    Ticket,
    TicketKind,
    Token,
    Welcome,
)


def routes(database: Database, door: Door, sockets: Sockets, settings: Settings) -> APIRouter:
    router = APIRouter(prefix="/api")
    clerk = None
    if settings.clerk_origin and settings.clerk_publishable_key:
        clerk = ClerkSite(url=settings.clerk_origin, publishable_key=settings.clerk_publishable_key)

    async def valid(token: str, kind: TicketKind | None = None) -> tickets.ValidTicket:
        ticket = await tickets.find(database, token)
        if ticket is None or kind not in (None, ticket.kind):
            raise HTTPException(
                status.HTTP_404_NOT_FOUND, "This link has been used or has expired."
            )
        return ticket

    @router.get("/me")
    async def welcome(request: Request) -> Welcome:
        player, rules = visitor(request), rules_for(request)
        if player:
            request.session["id"] = player.session  # Each visit renews the cookie.
        return Welcome(
            account=await describe(database, player) if player else None,
            guests=rules.admits(member=False),
            may_join=not rules.invite_only or await door.ticket_held(request) is not None,
            steam=settings.steam or settings.gamchess,
            deepgram=settings.deepgram_key is not None,
            clerk=clerk,
        )

    @router.put("/me")
    async def choose_name(choice: NameChoice, request: Request) -> None:
        limits.NEW_NAMES.check(address(request))
        if player := visitor(request):
            return await roster.rename(database, player.id, choice.name)
        if not rules_for(request).admits(member=False):
            raise HTTPException(
                status.HTTP_403_FORBIDDEN, "This club takes no guests. Sign in to play."
            )
        await roster.check_name_is_no_members(database, choice.name)
        await begin_session(database, request, *new_player(choice.name))

    @router.post("/members")
    async def sign_up(joining: SignUp, request: Request) -> None:
        await door.check_may_join(request, joining.name)
        await door.join(request, joining.name, await passwords.hashed(joining.password))

    @router.post("/sign-in")
    async def sign_in(given: SignIn, request: Request) -> None:
        key = name_key(given.name)
        rows = await database.read("SELECT id, password FROM players WHERE name_key = ?", key)
        if not await passwords.is_right(
            given.password, rows[0][1] if rows else None, key, address(request)
        ):
            raise HTTPException(
                status.HTTP_401_UNAUTHORIZED, "That name and password do not match."
            )
        await door.sign_in(request, rows[0][0])

    @router.post("/sign-out")
    async def sign_out(
        how: SignOut, player: AnyPlayer, request: Request, response: Response
    ) -> None:
        only_here = ("DELETE FROM sessions WHERE id = ?", (player.session,))
        await database.write(*(ending_sessions(player.id) if how.everywhere else [only_here]))
        sign_this_browser_out(request, response)
        await sockets.close_unwelcome()

    @router.post("/tickets/open")
    async def open_ticket(given: Token, request: Request) -> Ticket:
        ticket = await valid(given.token)
        if ticket.kind != "password":
            request.session["ticket"] = given.token  # Kept through a sign-in at Steam or Clerk.
        names = await database.read("SELECT name FROM players WHERE id = ?", ticket.player)
        return Ticket(kind=ticket.kind, name=names[0][0] if names else None)

    @router.post("/tickets/admin")
    async def become_admin(given: Token, member: Member) -> None:
        ticket = await valid(given.token, "admin")
        await database.write(
            *ticket.using(),
            ("DELETE FROM tickets WHERE kind = 'admin'", ()),
            ("UPDATE players SET admin = TRUE WHERE id = ?", (member.id,)),
        )

    @router.post("/tickets/password")
    async def reset_password(given: PasswordReset, request: Request) -> None:
        ticket = await valid(given.token, "password")
        await door.sign_in(
            request,
            str(ticket.player),
            *ticket.using(),
            (
                "UPDATE players SET password = ? WHERE id = ?",
                (await passwords.hashed(given.password), ticket.player),
            ),
            *ending_sessions(str(ticket.player)),
        )
        await sockets.close_unwelcome()

    return router
