"""Building. `construction` is the action; `buildings`, `sorters` and `belts` each find the site for their kind."""
