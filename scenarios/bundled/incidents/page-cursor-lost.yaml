description: A listing's cursor goes stale after a minute, and a ninth open Overseer snapshot is refused.
incident:
  task: Read the list of this planet's objects to its end.
  cause: {client: "It paged too slowly, and left snapshots open. One lives for 60 s, and Overseer keeps eight."}
  repair: {pipe: Start again from the first page and read faster. Never splice two snapshots.}
  without_cause: {"set_up[1]": null}

world:
  belts: [{name: belt, from: [1, 4], to: [30, 4]}]
  planets: [{id: 102, buildings: [{item: wind-turbine, at: [0, 0]}]}]   # A second page for Overseer

set_up:
  - call: &first_page {method: list_factory_entities, payload: {limit: 20}}
    keep: page
  - skip: 61
  - sample:
      ticks: 0
      steps: [{times: 8, call: &summary {method: get_overseer_summary, payload: {limit: 1}}, keep: summary}]

symptom:
  - call: &next_page {method: list_factory_entities, payload: {limit: 20, cursor: $page.nextCursor}}
    refused: STALE_CURSOR
    expect: {retryable: true}
  - {call: *summary, refused: SERVER_BUSY}

misreading:
  # "The world has changed." Not one tick has passed; and another limit spoils even a fresh cursor.
  - {call: *first_page, keep: page, expect: {capturedAtGameTick: $page.capturedAtGameTick}}
  - call: {method: list_factory_entities, payload: {limit: 100, cursor: $page.nextCursor}}
    refused: STALE_CURSOR
  # "The bridge is down." A read of one page works, and so does a cursor that was issued.
  - call: get_overseer_summary
    expect: {planets: {length: 2}}
  - call: {method: get_overseer_summary, payload: {limit: 1, cursor: $summary.nextCursor}}
    expect: {planets: {length: 1}, nextCursor: null}

repair:
  - {call: *first_page, keep: page}
  - {call: *next_page, expect: {snapshotId: $page.snapshotId}}

proof:
  - told: list_factory_entities
    expect: {nextCursor: null, "entities[-1].objectId": $belt}
