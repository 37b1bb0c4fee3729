% Kinship: who is what to whom.
%
% This file holds rules only. Load it with a family given as father/2, mother/2 or parent/2 facts,
% in any mixture, and with male/1, female/1 and married/2 where they are known:
%
%     hornbook query 'uncle(andrey, Nephew)' family relatives
%
% Every relation reads one way: r(A, B) says that A is the r of B. All of them go by blood, and
% none is guessed: someone whose sex is not known is a child, but neither a son nor a daughter.
%
% A tabled predicate remembers its answers. It gives each one once, however many ways lead to it,
% and it ends even where a mistake in the facts makes someone their own ancestor.


% What a family tells us. These are declared, so a family may leave any of them out.

%! father(?Father, ?Child)
%  Father is the father of Child.
:- dynamic father/2.

%! mother(?Mother, ?Child)
%  Mother is the mother of Child.
:- dynamic mother/2.

%! married(?Person, ?Partner)
%  Person is married to Partner.
:- dynamic married/2.


% What a family may tell us, and what also follows from its fathers and mothers. A family's own
% facts for these three join the rules here.

:- dynamic parent/2, male/1, female/1.
:- table male/1, female/1.

%! parent(?Parent, ?Child)
%  Parent is a parent of Child.
parent(Parent, Child) :- father(Parent, Child).
parent(Parent, Child) :- mother(Parent, Child).

%! male(?Person)
%  Person is male.
male(Person) :- father(Person, _Child).

%! female(?Person)
%  Person is female.
female(Person) :- mother(Person, _Child).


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


% Two generations apart.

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


% The siblings of parents, and the children of siblings.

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

:- table cousin/2.

%! cousin(?Cousin, ?Person)
%  Cousin is a cousin of Person. These are first cousins, who may be so through both parents.
cousin(Cousin, Person) :-
    parent(Parent, Person),
    sibling(Sibling, Parent),
    parent(Sibling, Cousin),
    Cousin \== Person.


% Any number of generations apart.

:- table ancestor/2.

%! ancestor(?Ancestor, ?Person)
%  Ancestor is an ancestor of Person.
ancestor(Ancestor, Person) :- parent(Ancestor, Person).
ancestor(Ancestor, Person) :- parent(Parent, Person), ancestor(Ancestor, Parent).
