"""The table of how each alert state is drawn."""

from typing import NamedTuple

from bamf.art.vector import Rgb
from bamf.render.draw import colors
from bamf.render.overlay.guards.cones import Ripple
from bamf.sim import tuning
from bamf.sim.state import AlertState, Detection

_SINGLE, _DOUBLE, _JAGGED = Ripple(0.7), Ripple(1.4, is_double=True), Ripple(2.4, jag=0.1)


class AlertStyle(NamedTuple):
    """How an alert state is drawn. Each has an icon and a form of ripple, so that colour is never needed."""

    color: Rgb
    outline: Rgb
    icon: str | None = None
    ripple: Ripple = _SINGLE


ALERT_STYLES = {
    AlertState.CALM: AlertStyle(colors.WATCH, (168, 128, 120)),
    AlertState.SUSPICIOUS: AlertStyle(colors.GOLD, colors.GOLD, "suspicious", _DOUBLE),
    AlertState.SEARCHING: AlertStyle(colors.AMBER, colors.AMBER, "searching", _DOUBLE),
    AlertState.ALERT: AlertStyle(colors.DANGER, colors.DANGER, "alert", _JAGGED),
    AlertState.DOWN: AlertStyle(colors.FAINT, (104, 100, 124)),
}


def camera_style(detection: Detection) -> AlertStyle:
    """Return the style of a camera or a searchlight, which has a meter but no alert state."""
    if detection.meter == tuning.METER:
        return ALERT_STYLES[AlertState.ALERT]
    return ALERT_STYLES[AlertState.SUSPICIOUS if detection.meter else AlertState.CALM]
