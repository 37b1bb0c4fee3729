% Ties by marriage: spouses, in-laws and step-relations.
%
% married/2 says that two people were ever married, and divorced/2 that it is over. A family states
% either once, in whichever order. A divorce ends the ties that the marriage made, so a couple who
% have married each other again are not divorced.

:- dynamic married/2, divorced/2, adoptive_parent/2, foster_parent/2.
:- table married/2, divorced/2.

%! married(?Person, ?Partner)
%  Person is married to Partner.
%  @not No marriage of Person to Partner is recorded.
%  @not No marriage of Person is recorded.
%  @not No marriage of Partner is recorded.
%  @not No marriage is recorded.

% @working
married(Person, Partner) :- married(Partner, Person).

%! divorced(?Person, ?Partner)
%  Person is divorced from Partner.
%  @not No divorce of Person from Partner is recorded.
%  @not No divorce of Person is recorded.
%  @not No divorce of Partner is recorded.
%  @not No divorce is recorded.

% @working
divorced(Person, Partner) :- divorced(Partner, Person).

%! adoptive_parent(?Parent, ?Child)
%  Parent is an adoptive parent of Child.

%! foster_parent(?Parent, ?Child)
%  Parent is a foster parent of Child.

%! spouse(?Spouse, ?Person)
%  Spouse is a spouse of Person.
spouse(Spouse, Person) :-
    married(Spouse, Person),
    Spouse \== Person,
    \+ divorced(Spouse, Person).

%! husband(?Husband, ?Person)
%  Husband is a husband of Person.
husband(Husband, Person) :- spouse(Husband, Person), male(Husband).

%! wife(?Wife, ?Person)
%  Wife is a wife of Person.
wife(Wife, Person) :- spouse(Wife, Person), female(Wife).


% In-laws: the family of a spouse, and the spouses of one's family.

:- table parent_in_law/2, sibling_in_law/2.

%! parent_in_law(?Parent, ?Person)
%  Parent is a parent-in-law of Person.
parent_in_law(Parent, Person) :-
    spouse(Spouse, Person),
    parent(Parent, Spouse),
    Parent \== Person.

%! father_in_law(?Man, ?Person)
%  Man is a father-in-law of Person.
father_in_law(Man, Person) :- parent_in_law(Man, Person), male(Man).

%! mother_in_law(?Woman, ?Person)
%  Woman is a mother-in-law of Person.
mother_in_law(Woman, Person) :- parent_in_law(Woman, Person), female(Woman).

%! child_in_law(?Child, ?Person)
%  Child is a child-in-law of Person.
child_in_law(Child, Person) :- parent_in_law(Person, Child).

%! son_in_law(?Man, ?Person)
%  Man is a son-in-law of Person.
son_in_law(Man, Person) :- child_in_law(Man, Person), male(Man).

%! daughter_in_law(?Woman, ?Person)
%  Woman is a daughter-in-law of Person.
daughter_in_law(Woman, Person) :- child_in_law(Woman, Person), female(Woman).

%! sibling_in_law(?InLaw, ?Person)
%  InLaw is a sibling-in-law of Person.

% @not InLaw is not known to be a sibling of a spouse of Person.
sibling_in_law(InLaw, Person) :- spouse(Spouse, Person), sibling(InLaw, Spouse), InLaw \== Person.
% @not InLaw is not known to be a spouse of a sibling of Person.
sibling_in_law(InLaw, Person) :- sibling(Sibling, Person), spouse(InLaw, Sibling), InLaw \== Person.

%! brother_in_law(?Man, ?Person)
%  Man is a brother-in-law of Person.
brother_in_law(Man, Person) :- sibling_in_law(Man, Person), male(Man).

%! sister_in_law(?Woman, ?Person)
%  Woman is a sister-in-law of Person.
sister_in_law(Woman, Person) :- sibling_in_law(Woman, Person), female(Woman).


% Step-relations. A father's wife may well be the mother whom nobody wrote down, so she is a
% stepmother only if both parents are known, and she is neither. A wife who died before the child
% was born is not one, and her own children are no step-siblings.

:- dynamic birth_year/2, death_year/2.
:- table step_parent/2, step_sibling/2.

%! birth_year(?Person, ?Year)
%  Person was born in Year.

%! death_year(?Person, ?Year)
%  Person died in Year.

%! kin_died_before(?Person, ?Child)
%  Person died before Child was born.
%  @not Person is not known to have died before Child was born.
kin_died_before(Person, Child) :-
    death_year(Person, Died), integer(Died),
    birth_year(Child, Born), integer(Born),
    Died < Born.

%! step_parent(?StepParent, ?Child)
%  StepParent is a step-parent of Child.
step_parent(StepParent, Child) :-
    both_parents(Parent, _Other, Child),
    spouse(StepParent, Parent),
    StepParent \== Child,
    \+ parent(StepParent, Child),
    \+ kin_died_before(StepParent, Child).

%! stepfather(?Stepfather, ?Child)
%  Stepfather is a stepfather of Child.
stepfather(Stepfather, Child) :- step_parent(Stepfather, Child), male(Stepfather).

%! stepmother(?Stepmother, ?Child)
%  Stepmother is a stepmother of Child.
stepmother(Stepmother, Child) :- step_parent(Stepmother, Child), female(Stepmother).

%! step_child(?Child, ?StepParent)
%  Child is a stepchild of StepParent.
step_child(Child, StepParent) :- step_parent(StepParent, Child).

%! stepson(?Stepson, ?Person)
%  Stepson is a stepson of Person.
stepson(Stepson, Person) :- step_child(Stepson, Person), male(Stepson).

%! stepdaughter(?Woman, ?Person)
%  Woman is a stepdaughter of Person.
stepdaughter(Woman, Person) :- step_child(Woman, Person), female(Woman).

%! step_sibling(?StepSibling, ?Person)
%  StepSibling is a step-sibling of Person. Each is a child of the other's step-parent.
step_sibling(StepSibling, Person) :-
    step_parent(StepParent, Person),
    both_parents(StepParent, _Other, StepSibling),
    \+ sibling(StepSibling, Person),
    \+ kin_widowed_before(StepParent, Person, StepSibling).

%! kin_widowed_before(?StepParent, ?Person, ?Child)
%  The parent of Person whom StepParent married died before Child was born.
%  @not The parent of Person whom StepParent married is not known to have died before Child was
%       born.
kin_widowed_before(StepParent, Person, Child) :-
    parent(Parent, Person),
    spouse(Parent, StepParent),
    kin_died_before(Parent, Child).

%! stepbrother(?Stepbrother, ?Person)
%  Stepbrother is a stepbrother of Person.
stepbrother(Stepbrother, Person) :- step_sibling(Stepbrother, Person), male(Stepbrother).

%! stepsister(?Stepsister, ?Person)
%  Stepsister is a stepsister of Person.
stepsister(Stepsister, Person) :- step_sibling(Stepsister, Person), female(Stepsister).


% English writes these three with a hyphen or without, so both spellings are here.

%! stepparent(?StepParent, ?Child)
%  StepParent is a stepparent of Child.
stepparent(StepParent, Child) :- step_parent(StepParent, Child).

%! stepchild(?Child, ?StepParent)
%  Child is a stepchild of StepParent.
stepchild(Child, StepParent) :- step_parent(StepParent, Child).

%! stepsibling(?StepSibling, ?Person)
%  StepSibling is a stepsibling of Person.
stepsibling(StepSibling, Person) :- step_sibling(StepSibling, Person).
