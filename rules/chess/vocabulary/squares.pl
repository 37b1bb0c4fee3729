% The empty board: squares, files, ranks and distances.

%! square(?Square, ?Column, ?Rank)
%  Square is in column Column and on rank Rank. Both count from 1 at a1.
square(a1, 1, 1). square(b1, 2, 1). square(c1, 3, 1). square(d1, 4, 1).
square(e1, 5, 1). square(f1, 6, 1). square(g1, 7, 1). square(h1, 8, 1).
square(a2, 1, 2). square(b2, 2, 2). square(c2, 3, 2). square(d2, 4, 2).
square(e2, 5, 2). square(f2, 6, 2). square(g2, 7, 2). square(h2, 8, 2).
square(a3, 1, 3). square(b3, 2, 3). square(c3, 3, 3). square(d3, 4, 3).
square(e3, 5, 3). square(f3, 6, 3). square(g3, 7, 3). square(h3, 8, 3).
square(a4, 1, 4). square(b4, 2, 4). square(c4, 3, 4). square(d4, 4, 4).
square(e4, 5, 4). square(f4, 6, 4). square(g4, 7, 4). square(h4, 8, 4).
square(a5, 1, 5). square(b5, 2, 5). square(c5, 3, 5). square(d5, 4, 5).
square(e5, 5, 5). square(f5, 6, 5). square(g5, 7, 5). square(h5, 8, 5).
square(a6, 1, 6). square(b6, 2, 6). square(c6, 3, 6). square(d6, 4, 6).
square(e6, 5, 6). square(f6, 6, 6). square(g6, 7, 6). square(h6, 8, 6).
square(a7, 1, 7). square(b7, 2, 7). square(c7, 3, 7). square(d7, 4, 7).
square(e7, 5, 7). square(f7, 6, 7). square(g7, 7, 7). square(h7, 8, 7).
square(a8, 1, 8). square(b8, 2, 8). square(c8, 3, 8). square(d8, 4, 8).
square(e8, 5, 8). square(f8, 6, 8). square(g8, 7, 8). square(h8, 8, 8).

%! column(?File, ?Column)
%  File is column Column.
column(a, 1). column(b, 2). column(c, 3). column(d, 4).
column(e, 5). column(f, 6). column(g, 7). column(h, 8).

%! file(?Square, ?File)
%  Square is on file File.
file(Square, File) :-
    square(Square, Column, _Rank),
    column(File, Column).

%! rank(?Square, ?Rank)
%  Square is on rank Rank.
rank(Square, Rank) :-
    square(Square, _Column, Rank).

%! distance(?First, ?Second, ?Steps)
%  A king needs Steps moves from First to Second.
distance(First, Second, Steps) :-
    square(First, Column, Rank),
    square(Second, OtherColumn, OtherRank),
    Steps is max(abs(Column - OtherColumn), abs(Rank - OtherRank)).

%! forwards(?Side, ?Step)
%  The pawns of Side go Step ranks at a time.
forwards(white, 1).
forwards(black, -1).

%! own_rank(?Side, ?Square, ?Rank)
%  Square is on rank Rank, counted from where Side starts.
own_rank(white, Square, Rank) :-
    rank(Square, Rank).
own_rank(black, Square, Rank) :-
    rank(Square, WhiteRank),
    Rank is 9 - WhiteRank.

%! centrality(?Square, ?Steps)
%  Square is Steps steps in from a corner. The four centre squares are six steps in.
centrality(Square, Steps) :-
    file(Square, File),
    file_from_edge(File, Files),
    rank(Square, Rank),
    Steps is Files + min(Rank - 1, 8 - Rank).

%! file_from_edge(?File, ?Steps)
%  File is Steps files from the edge.
file_from_edge(a, 0).
file_from_edge(b, 1).
file_from_edge(c, 2).
file_from_edge(d, 3).
file_from_edge(e, 3).
file_from_edge(f, 2).
file_from_edge(g, 1).
file_from_edge(h, 0).
