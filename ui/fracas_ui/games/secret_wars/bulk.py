"""What an agent carries, as the book writes it."""

from fracas.games.secret_wars.fight import Agent, SecretFight


def bulk_words(fight: SecretFight, agent: Agent) -> str:
    whole, light = fight.bulk_carried(agent)
    return " + ".join([str(whole)] * bool(whole or not light) + [f"{light} L" if light > 1 else "L"] * bool(light))
