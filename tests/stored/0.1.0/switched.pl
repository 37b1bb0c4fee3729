% Saved by Hornbook, format 1

rate(first, 0.1).
rate(second, 0.2).

:- set_prolog_flag(decimals, exact).
fee(third, 0.1).
fee(fourth, 0.2).
:- set_prolog_flag(decimals, float).

tax(fifth, 0.1).
tax(sixth, 0.2).
