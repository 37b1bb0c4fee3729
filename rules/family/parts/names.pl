% What English calls a relative.

%! kin_name(+Up, +Down, +Relative, +Person, -Name)
%  Relative is the Name of Person, where their lines are Up and Down generations long.
%  @hidden
kin_name(Up, Down, Relative, Person, Name) :-
    kin_sex(Relative, Sex),
    (   Up-Down == 1-1,
        half_sibling(Relative, Person)
    ->  kin_called('half-sibling', Sex, Name)
    ;   kin_lines_called(Up, Down, Sex, Name)
    ).

:- table kin_lines_called/4.

%! kin_lines_called(+Up, +Down, +Sex, -Name)
%  Lines of Up and Down generations make a relative of Sex a Name.
kin_lines_called(0, 1, Sex, Name) :- kin_called(parent, Sex, Name).
kin_lines_called(1, 0, Sex, Name) :- kin_called(child, Sex, Name).
kin_lines_called(1, 1, Sex, Name) :- kin_called(sibling, Sex, Name).
kin_lines_called(Up, Down, Sex, Name) :-
    kin_distant(Up, Down, Kind, Greats),
    kin_called(Kind, Sex, Word),
    kin_with_greats(Greats, Word, Name).
kin_lines_called(Up, Down, _Sex, Name) :-
    kin_cousin_kind(Up, Down, Degree, Removed),
    kin_cousin_name(Degree, Removed, Name).

%! kin_cousin_kind(+Up, +Down, ?Degree, ?Removed)
%  Lines of Up and Down generations make cousins of this Degree, Removed generations apart.
kin_cousin_kind(Up, Down, Degree, Removed) :-
    Degree is min(Up, Down) - 1,
    Degree > 0,
    Removed is abs(Up - Down).

%! kin_distant(+Up, +Down, -Kind, -Greats)
%  Up and Down generations make the kind Kind, with Greats greats.
kin_distant(0, Down, grandparent, Greats) :- Down >= 2, Greats is Down - 2.
kin_distant(Up, 0, grandchild, Greats) :- Up >= 2, Greats is Up - 2.
kin_distant(1, Down, 'aunt or uncle', Greats) :- Down >= 2, Greats is Down - 2.
kin_distant(Up, 1, 'niece or nephew', Greats) :- Up >= 2, Greats is Up - 2.

%! kin_with_greats(+Greats, +Word, -Name)
%  Word with Greats greats is Name. Past three they are counted, as genealogists do.
kin_with_greats(Greats, Word, Name) :-
    kin_greats(Greats, Prefix),
    atomic_list_concat(Choices, ' or ', Word),
    maplist(atom_concat(Prefix), Choices, Prefixed),
    atomic_list_concat(Prefixed, ' or ', Name).

%! kin_greats(+Count, -Prefix)
%  Count greats are written Prefix.
kin_greats(0, '').
kin_greats(1, 'great-').
kin_greats(2, 'great-great-').
kin_greats(3, 'great-great-great-').
kin_greats(Count, Prefix) :-
    Count > 3,
    kin_ordinal(Count, Nth),
    atom_concat(Nth, ' great-', Prefix).

%! kin_cousin_name(+Degree, +Removed, -Name)
%  Name is the cousin of degree Degree and remove Removed.
kin_cousin_name(Degree, Removed, Name) :-
    kin_ordinal(Degree, Nth),
    (   Removed =:= 0
    ->  atomic_list_concat([Nth, cousin], ' ', Name)
    ;   kin_times(Removed, Times),
        atomic_list_concat([Nth, cousin, Times, removed], ' ', Name)
    ).


% Words that go by sex.

%! kin_sex(+Person, -Sex)
%  Sex is male or female, or unknown if the facts say neither or both.
kin_sex(Person, Sex) :-
    (   male(Person), \+ female(Person)
    ->  Sex = male
    ;   female(Person), \+ male(Person)
    ->  Sex = female
    ;   Sex = unknown
    ).

%! kin_called(+Kind, +Sex, -Word)
%  A relative of this Kind and Sex is called Word.
kin_called(Kind, male, Word) :- kin_words(Kind, Word, _ForWoman).
kin_called(Kind, female, Word) :- kin_words(Kind, _ForMan, Word).
kin_called(Kind, unknown, Kind).

%! kin_words(?Kind, ?ForMan, ?ForWoman)
%  ForMan and ForWoman are the words for Kind.
kin_words(parent,            father,            mother).
kin_words(child,             son,               daughter).
kin_words(sibling,           brother,           sister).
kin_words('half-sibling',    'half-brother',    'half-sister').
kin_words(grandparent,       grandfather,       grandmother).
kin_words(grandchild,        grandson,          granddaughter).
kin_words('aunt or uncle',   uncle,             aunt).
kin_words('niece or nephew', nephew,            niece).
kin_words(spouse,            husband,           wife).
kin_words('ex-spouse',       'ex-husband',      'ex-wife').
kin_words('adoptive parent', 'adoptive father', 'adoptive mother').
kin_words('adopted child',   'adopted son',     'adopted daughter').
kin_words('foster parent',   'foster father',   'foster mother').
kin_words('foster child',    'foster son',      'foster daughter').
kin_words('parent-in-law',   'father-in-law',   'mother-in-law').
kin_words('child-in-law',    'son-in-law',      'daughter-in-law').
kin_words('sibling-in-law',  'brother-in-law',  'sister-in-law').
kin_words('step-parent',     stepfather,        stepmother).
kin_words(stepchild,         stepson,           stepdaughter).
kin_words('step-sibling',    stepbrother,       stepsister).


% Numbers: words up to twelve, and figures after that.

%! kin_ordinal(+Number, -Nth)
%  Nth is the ordinal of Number.
kin_ordinal(Number, Nth) :- kin_number(Number, Nth, _Times).
kin_ordinal(Number, Nth) :-
    Number > 12,
    (   Number // 10 mod 10 =\= 1,
        Units is Number mod 10,
        nth1(Units, [st, nd, rd], Ending)
    ->  atom_concat(Number, Ending, Nth)
    ;   atom_concat(Number, th, Nth)
    ).

%! kin_times(+Number, -Times)
%  Times is how a remove of Number is said.
kin_times(Number, Times) :- kin_number(Number, _Nth, Times).
kin_times(Number, Times) :- Number > 12, atom_concat(Number, ' times', Times).

%! kin_number(?Number, ?Nth, ?Times)
%  Number gives the words Nth and Times.
kin_number(1, first, once).
kin_number(2, second, twice).
kin_number(3, third, 'three times').
kin_number(4, fourth, 'four times').
kin_number(5, fifth, 'five times').
kin_number(6, sixth, 'six times').
kin_number(7, seventh, 'seven times').
kin_number(8, eighth, 'eight times').
kin_number(9, ninth, 'nine times').
kin_number(10, tenth, 'ten times').
kin_number(11, eleventh, 'eleven times').
kin_number(12, twelfth, 'twelve times').
