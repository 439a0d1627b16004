ships: ships.c
	gcc -Wall -o ships ships.c

clean:
	rm -f ships
