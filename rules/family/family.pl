% Kinship: who is what to whom.
%
% This file holds rules only. Load it with a family given as father/2, mother/2 or parent/2 facts,
% in any mixture, and with male/1, female/1 and married/2 where they are known:
%
%     hornbook query 'uncle(andrey, Nephew)' family relatives
%
% Every relation reads one way: r(A, B) says that A is the r of B. None is guessed: someone whose
% sex is not known is a child, but neither a son nor a daughter. The relations here go by blood,
% and the last lines bring in the rest.
%
% The first sentence of each doc comment is how an explanation says that the relation holds, and an
% @not line how it says that it does not. A family's records are never complete, so those lines say
% what is not known, rather than what is not so.
%
% A tabled predicate remembers its answers. It gives each one once, however many ways lead to it,
% and it ends even where a mistake in the facts makes someone their own ancestor.


% What a family tells us. Its facts join these rules, and it may leave any of the five out. Each
% follows from the others, in a circle: the tables are what stops the search from going round it.

:- dynamic parent/2, father/2, mother/2, male/1, female/1.
:- table parent/2, father/2, mother/2, male/1, female/1.

%! parent(?Parent, ?Child)
%  Parent is a parent of Child.

% @working
parent(Parent, Child) :- father(Parent, Child).
% @working
parent(Parent, Child) :- mother(Parent, Child).

%! father(?Father, ?Child)
%  Father is the father of Child.

% @working
father(Father, Child) :- parent(Father, Child), male(Father).

%! mother(?Mother, ?Child)
%  Mother is the mother of Child.

% @working
mother(Mother, Child) :- parent(Mother, Child), female(Mother).

%! male(?Person)
%  Person is male.
%  @not Person is not known to be male.
%  @not Nobody is known to be male.
male(Person) :- father(Person, _Child).

%! female(?Person)
%  Person is female.
%  @not Person is not known to be female.
%  @not Nobody is known to be female.
female(Person) :- mother(Person, _Child).

%! both_parents(?One, ?Other, ?Child)
%  One and Other are the parents of Child. They come in either order.
%  @not Child does not have two known parents.
%  @not One is not one of two known parents of Child.
%  @not Other is not one of two known parents of Child.
%  @not One and Other are not known to be the two parents of Child.
%  @not One and Other have no known child together.
%  @not One has no child whose other parent is known.
%  @not Other has no child whose other parent is known.
%  @not Nobody has two known parents.
both_parents(One, Other, Child) :- parent(One, Child), parent(Other, Child), One \== Other.


% Children.

%! child(?Child, ?Parent)
%  Child is a child of Parent.
child(Child, Parent) :- parent(Parent, Child).

%! son(?Son, ?Parent)
%  Son is a son of Parent.
son(Son, Parent) :- parent(Parent, Son), male(Son).

%! daughter(?Daughter, ?Parent)
%  Daughter is a daughter of Parent.
daughter(Daughter, Parent) :- parent(Parent, Daughter), female(Daughter).


% Brothers and sisters. One shared parent is enough, and the table keeps a second from giving the
% same answer again. Nobody is their own sibling: that test comes last, when both are known.

:- table sibling/2.

%! sibling(?Sibling, ?Person)
%  Sibling is a sibling of Person.
sibling(Sibling, Person) :-
    parent(Parent, Person),
    parent(Parent, Sibling),
    Sibling \== Person.

%! brother(?Brother, ?Person)
%  Brother is a brother of Person.
brother(Brother, Person) :- sibling(Brother, Person), male(Brother).

%! sister(?Sister, ?Person)
%  Sister is a sister of Person.
sister(Sister, Person) :- sibling(Sister, Person), female(Sister).


% Full and half. Two children of one father, whose mothers are not both known, may be either, so
% they are neither: it takes a known parent on each side that the other does not have.

:- table full_sibling/2, half_sibling/2.

%! full_sibling(?Sibling, ?Person)
%  Sibling is a full sibling of Person.
full_sibling(Sibling, Person) :-
    both_parents(One, Other, Person),
    parent(One, Sibling),
    parent(Other, Sibling),
    Sibling \== Person.

%! half_sibling(?Sibling, ?Person)
%  Sibling is a half-sibling of Person.
half_sibling(Sibling, Person) :-
    both_parents(Shared, _Own, Person),
    both_parents(Shared, _Other, Sibling),
    Sibling \== Person,
    \+ full_sibling(Sibling, Person).

%! half_brother(?Man, ?Person)
%  Man is a half-brother of Person.
half_brother(Man, Person) :- half_sibling(Man, Person), male(Man).

%! half_sister(?HalfSister, ?Person)
%  HalfSister is a half-sister of Person.
half_sister(HalfSister, Person) :- half_sibling(HalfSister, Person), female(HalfSister).


% Two generations apart.

:- table grandparent/2, grandchild/2.

%! grandparent(?Grandparent, ?Child)
%  Grandparent is a grandparent of Child.
grandparent(Grandparent, Child) :- parent(Parent, Child), parent(Grandparent, Parent).

%! grandfather(?Grandfather, ?Child)
%  Grandfather is a grandfather of Child.
grandfather(Grandfather, Child) :- grandparent(Grandfather, Child), male(Grandfather).

%! grandmother(?Grandmother, ?Child)
%  Grandmother is a grandmother of Child.
grandmother(Grandmother, Child) :- grandparent(Grandmother, Child), female(Grandmother).

%! grandchild(?Grandchild, ?Grandparent)
%  Grandchild is a grandchild of Grandparent.
grandchild(Grandchild, Grandparent) :- parent(Grandparent, Parent), parent(Parent, Grandchild).

%! grandson(?Grandson, ?Grandparent)
%  Grandson is a grandson of Grandparent.
grandson(Grandson, Grandparent) :- grandchild(Grandson, Grandparent), male(Grandson).

%! granddaughter(?Granddaughter, ?Grandparent)
%  Granddaughter is a granddaughter of Grandparent.
granddaughter(Granddaughter, Grandparent) :-
    grandchild(Granddaughter, Grandparent),
    female(Granddaughter).


% The siblings of parents, and the children of siblings.

:- table uncle/2, aunt/2, nephew/2, niece/2, cousin/2.

%! uncle(?Uncle, ?Child)
%  Uncle is an uncle of Child.
uncle(Uncle, Child) :- parent(Parent, Child), brother(Uncle, Parent).

%! aunt(?Aunt, ?Child)
%  Aunt is an aunt of Child.
aunt(Aunt, Child) :- parent(Parent, Child), sister(Aunt, Parent).

%! nephew(?Nephew, ?Person)
%  Nephew is a nephew of Person.
nephew(Nephew, Person) :- sibling(Sibling, Person), son(Nephew, Sibling).

%! niece(?Niece, ?Person)
%  Niece is a niece of Person.
niece(Niece, Person) :- sibling(Sibling, Person), daughter(Niece, Sibling).

%! cousin(?Cousin, ?Person)
%  Cousin is a cousin of Person. These are first cousins, who may be so through both parents.
cousin(Cousin, Person) :-
    parent(Parent, Person),
    sibling(Sibling, Parent),
    parent(Sibling, Cousin),
    Cousin \== Person.


% Any number of generations apart.

:- table ancestor/2, descendant/2.

%! ancestor(?Ancestor, ?Person)
%  Ancestor is an ancestor of Person.
ancestor(Ancestor, Person) :- parent(Ancestor, Person).
% @not Ancestor is not known to be an ancestor of Parent, or of any other parent of Person.
ancestor(Ancestor, Person) :- parent(Parent, Person), ancestor(Ancestor, Parent).

%! descendant(?Descendant, ?Person)
%  Descendant is a descendant of Person.
descendant(Descendant, Person) :- parent(Person, Descendant).
% @not Descendant is not known to descend from Child, or from any other child of Person.
descendant(Descendant, Person) :- parent(Person, Child), descendant(Descendant, Child).


% The rest, a theme to a file. Names that start with kin_ are their workings, and may change.

:- include(parts/greats).
:- include(parts/marriage).
:- include(parts/descent).
:- include(parts/pedigrees).
:- include(parts/names).
:- include(parts/closest).
:- include(parts/mistakes).
