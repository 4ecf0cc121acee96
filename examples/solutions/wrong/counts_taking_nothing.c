/* Wrong for HDU 1850: with <= for <, taking no cards counts as a move. */
#include <stdio.h>

int main(void) {
    int count, heaps[100];
    while (scanf("%d", &count) == 1 && count) {
        int nim_sum = 0, moves = 0;
        for (int i = 0; i < count && scanf("%d", &heaps[i]) == 1; i++)
            nim_sum ^= heaps[i];
        for (int i = 0; i < count; i++)
            moves += (heaps[i] ^ nim_sum) <= heaps[i];
        printf("%d\n", moves);
    }
    return 0;
}
