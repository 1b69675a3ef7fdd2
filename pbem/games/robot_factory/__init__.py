"""Robot Building Factory, a scenario by jabberjabber. This adaptation is unofficial."""

from pbem.games.robot_factory.game import RobotFactory

GAME = RobotFactory()
