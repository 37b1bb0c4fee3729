:- set_prolog_flag(decimals, exact).
:- load_facts('debts.csv', debt).
:- dynamic returned/1.

%! item(?Name, ?Label, ?Count, ?Price, ?Weight, ?Size, ?Total, ?Since, ?Extra)
%  The shop sells Name.
item(café, "Café \"noir\"", 3, 4.20, 1.5e0, 1, 1234567890.0123456789, date(2026, 12, 31), box([a, 'B c'], "s")).
item('007', "12", -2, 12, 2.5e-7, 2.5e0, 0.1, date(1901, 5, 3), 1r3).
item('=1+1', "a,b\nc", 9007199254740993, -0.07, 1.0e22, 3, 123456789012345678901234567890, date(2000, 2, 29), '').

%! sale(?Item, ?Count, ?Price, ?Day)
%  Count of Item were sold for Price on Day.
sale(café, 3, 4.20, date(2026, 12, 31)).
sale('tea, "green"', -2, 12, date(1901, 5, 3)).
sale('=1+1', 0, 0.07, date(2000, 2, 29)).

sale(café).
