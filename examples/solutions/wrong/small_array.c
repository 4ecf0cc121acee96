/* Wrong: there may be 100 rows, and only 50 are kept. */
#include <stdio.h>

enum { ROOM = 50 };

int main(void) {
    int rows, apples, kept[ROOM];
    while (scanf("%d", &rows) == 1) {
        int nim_sum = 0, big = 0;
        for (int row = 0; row < rows && scanf("%d", &apples) == 1; row++)
            if (row < ROOM) kept[row] = apples;
        for (int row = 0; row < rows && row < ROOM; row++) {
            nim_sum ^= kept[row];
            big |= kept[row] > 1;
        }
        puts((nim_sum != 0) == big ? "Yes" : "No");
    }
    return 0;
}
