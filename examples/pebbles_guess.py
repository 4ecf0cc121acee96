for _ in range(int(input())):
    print("Ben" if int(input()) % 10 in (0, 4) else "Ann")
