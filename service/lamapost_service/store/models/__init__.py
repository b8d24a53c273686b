"""The tables, as Flask-SQLAlchemy models. A change here needs a migration.

Times are seconds since the epoch.
"""

from lamapost_service.store.models.accounts import (
    AddressRow,
    BlockRow,
    MailTokenRow,
    MuteRow,
    PlayerRow,
    TokenRow,
    UnaskedMailRow,
)
from lamapost_service.store.models.base import Base, metadata, orm
from lamapost_service.store.models.games import (
    ActionRow,
    BoardRow,
    EventRow,
    FeedEntryRow,
    FeedRow,
    GameRow,
    MessageRow,
    SeatRow,
)
from lamapost_service.store.models.invitations import InvitationRow
from lamapost_service.store.models.leagues import (
    AnnouncementRow,
    LeagueRow,
    LeagueTableRow,
    MemberRow,
)
from lamapost_service.store.models.moderation import OperatorLogRow, ReportRow
from lamapost_service.store.models.notifications import (
    DeliveryRow,
    NewsMarkRow,
    NoticeRow,
    OutcomeRow,
    PushSubscriptionRow,
    WebhookRow,
)
from lamapost_service.store.models.oauth import ClientRow, CodeRow
from lamapost_service.store.models.results import (
    DailyDealRow,
    DailyEntryRow,
    RatingChangeRow,
    RatingRow,
    ReviewRow,
    TotalRow,
)
from lamapost_service.store.models.site import FactRow, IdempotencyKeyRow, JobRow, OutageRow

__all__ = [
    "ActionRow",
    "AddressRow",
    "AnnouncementRow",
    "Base",
    "BlockRow",
    "BoardRow",
    "ClientRow",
    "CodeRow",
    "DailyDealRow",
    "DailyEntryRow",
    "DeliveryRow",
    "EventRow",
    "FactRow",
    "FeedEntryRow",
    "FeedRow",
    "GameRow",
    "IdempotencyKeyRow",
    "InvitationRow",
    "JobRow",
    "LeagueRow",
    "LeagueTableRow",
    "MailTokenRow",
    "MemberRow",
    "MessageRow",
    "MuteRow",
    "NewsMarkRow",
    "NoticeRow",
    "OperatorLogRow",
    "OutageRow",
    "OutcomeRow",
    "PlayerRow",
    "PushSubscriptionRow",
    "RatingChangeRow",
    "RatingRow",
    "ReportRow",
    "ReviewRow",
    "SeatRow",
    "TokenRow",
    "TotalRow",
    "UnaskedMailRow",
    "WebhookRow",
    "metadata",
    "orm",
]
