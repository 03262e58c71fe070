"""A force as the referee's file of SimPlot 2, a plotting program."""

from annexes.exporting.simplot.scenario import Scenario, build_scenario
