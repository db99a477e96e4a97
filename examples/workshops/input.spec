function mostWorkshops
workshops: [(start: 0..1e9-1, end: start+1..1e9); 1..1e5]
