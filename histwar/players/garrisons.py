"""Whatever his plan, a commander keeps a guard in any place whose loss would end the game."""

from histwar.engine.adapters.player import Observation, Order

VITAL = "To lose this place is to lose the game."
# In strides: how near an enemy threatens a place, and from how far troops are called to it.
REACH = 1.3
CALL = 1.5
MOST_CORPS = 3


def post_garrisons(observation: Observation, orders: dict[int, Order]) -> None:
    scale = observation.scale
    free = [each for each in observation.troops if not each.worn]
    for cell in (cell for cell in observation.vital if cell in observation.held):
        distances = observation.ground.km_from(cell)
        near = (
            s for at, s in observation.threat.items() if distances[at] < REACH * scale.stride_km
        )
        need = min(sum(near) / (1.5 * scale.good_odds), MOST_CORPS * scale.corps)
        while need > 0.15 * scale.corps and free:
            # Of two that are as near, the one with less to do elsewhere.
            troops = min(
                free, key=lambda t: distances[t.cell] + 0.3 * distances[orders[t.unit].goal]
            )
            if distances[troops.cell] > CALL * scale.stride_km:
                break
            free.remove(troops)
            orders[troops.unit] = Order(cell, "garrison", VITAL)
            need = need - troops.strength
