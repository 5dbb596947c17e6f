"""Who runs the table, and who sits at it."""

from bot.ui import AnyView, Flow, Page, short
from rules.core import refuse
from rules.core.roles import AppointGm, DismissGm, Unseat

flow = Flow()


@flow.gm_step
def all_members(view: AnyView) -> Page:
    members = refuse("not_in_open_play") if view.table.narrated else view.table.members
    offered = [view.button(short(name, 18), member_role(user)) for user, name in members.items()]
    return Page([view.t("gms.title", names=[members[gm] for gm in view.table.gms])], offered)


@flow.gm_step
def member_role(view: AnyView, user: int) -> Page:
    offered = [
        view.do("button.add_gm", AppointGm(user)),
        view.do("button.hand_over", AppointGm(user, hand_over=True)),
        view.do("button.dismiss_gm", DismissGm(user)),
        view.do("button.unseat", Unseat(user)),
    ]
    return Page([view.t("gms.role", name=view.table.members.get(user) or refuse("not_a_member"))], offered)
