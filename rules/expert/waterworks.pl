% A small waterworks, on which to try the rules of `monitoring`. All is well, to begin with.
%
% The pump runs on the generator, which needs the cooler, which needs water from the pump: a circle.

depends_on(generator, fuel_tank).
depends_on(generator, cooler).
depends_on(cooler, pump).
depends_on(pump, generator).
depends_on(filter, pump).
depends_on(tower, filter).

safe_range(fuel_tank, level, 15, 100).
safe_range(generator, temperature, 40, 95).
safe_range(pump, pressure, 3, 6).
safe_range(filter, flow, 80, 140).
safe_range(tower, level, 30, 98).

reading(fuel_tank, level, 72).
reading(generator, temperature, 81).
reading(pump, pressure, 4).
reading(filter, flow, 110).
reading(tower, level, 85).
