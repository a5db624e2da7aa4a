#!/bin/sh
# What `./dev package test` does in each bare root. The window stays open for five seconds.
set -eu
HOME=$(mktemp -d)
export HOME
cd "$HOME"
tar -xzf /tmp/spillway.tar.gz
mv spillway-* "any folder"
PATH="$HOME/any folder:$PATH"

spillway samples sieve >sieve.c
spillway run sieve.c -O2 --target x86-64 | grep -q .
spillway export sieve.c --stage reduce -o picture.png
spillway export sieve.c -o slides.pdf
echo 'Ada King' >class.txt
spillway exercise allocation --roster class.txt -o week --autograder gradescope
spillway check week/problems/ada-king.dot week/keys/ada-king.txt
timeout 5 spillway-gui sieve.c || [ $? = 124 ]
