from datetime import date, datetime, timedelta, timezone

from _lines import run

run(globals(), """
t = timedelta(1.5, hours=-1, milliseconds=0.0025); t, str(t), str(-t), t.total_seconds(), timedelta(), str(timedelta(seconds=0.1234565))
t * 2.5, t / 7, t // 7, t / timedelta(hours=1), t % timedelta(1), divmod(t, timedelta(1)), abs(-t) == t, t > timedelta.min, str(timedelta.max)
[timedelta(microseconds=n) / d for n in (1, 3, -3, 5) for d in (2, -2)]
timedelta("1")
d = datetime(2024, 2, 29, 13, 5, 9, 1200); d, str(d), d.date(), d.weekday(), d.toordinal(), d.ctime(), tuple(d.timetuple()), d.replace(2020, minute=0)
f"{d:%Y%m%d_%H%M%S.%f %%f %a %j [%z]}", d.isoformat(timespec="milliseconds"), d + t, d - t, d - datetime(2000, 1, 1), d.date() - t, d.date() + t
z = d.replace(tzinfo=timezone(timedelta(hours=8))); z, str(z), z.strftime("%z %Z"), z.timestamp(), z.astimezone(timezone.utc), z == z.astimezone(timezone.utc), z == d
z < d
z - d
d < d.date()
d == d.date(), len({d, d + timedelta()}), date.fromordinal(1), date.max, datetime.utcfromtimestamp(1.9999999), datetime.fromtimestamp(-1.5, timezone(-timedelta(minutes=90)))
date(2023, 2, 29)
date(2023, 13, 1)
date(2023.0, 1, 1)
datetime(2023, 1, 1, 24)
date.max + timedelta(1)
datetime.fromisoformat(str(z)), datetime.fromisoformat("20240101T1020Z"), datetime.fromisoformat("2024-01-01 10-03"), date.fromisoformat("2024-01-02")
date.fromisoformat("2024-1-2")
datetime.strptime("3 mar  24, 1:02:03.5 -0130", "%d %b %y, %H:%M:%S.%f %z"), datetime.strptime("20241225", "%Y%m%d")
datetime.strptime("2024x", "%Y")
datetime.strptime("x", "%Y")
timedelta() <= -(datetime.now() - datetime.now()) < timedelta(seconds=1), date.today().year > 2000
""")
