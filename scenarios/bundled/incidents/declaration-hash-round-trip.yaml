description: After a restart, Governor cannot read back the baseline that it locked. The save is sound.
incident:
  task: Get Governor to take up the lock from before the restart, for 120 iron ingots a minute.
  cause: {fault: "A defect before 0.4.0: a baseline such as 31 came back as 31.0, and its hash no longer matched."}
  repair: {outside: "Mend the Plugin (`ctl disarm fail-read`), restart and resume. The stored lock was good all along."}
  without_cause: {"set_up[4]": null}

world: iron-line

set_up:
  - wait: 1200
  - sample: &baseline
      ticks: 1800
      steps: [{every: 600, propose: {item: iron-ingot, rate: 120, line: [miner, smelter]}}]
  - {verify: {}, keep: lock}
  - save
  - fault: {kind: fail-read, file: declarations, times: always}
  - restart
  - resume

symptom:
  - verify:
    refused: INVALID_REQUEST
    expect: &unavailable {message: {contains: governor_validation_persistence_unavailable}}

# "The save is damaged, so lock a new baseline." The line runs as it did, and a new lock fails too.
dead_end:
  - sample: *baseline
  - measure: {item: iron-ingot, into: box, ticks: 600}
    expect: {perMinute: {at_least: 60}}
  - {verify: {}, refused: INVALID_REQUEST, expect: *unavailable}

repair:
  - disarm: fail-read
  - restart
  - resume
  - verify:
    expect: {throughputValidation.observedContiguousGameTicks: 0}

proof:
  - told: get_governor_plan
    expect:
      throughputValidation.baselineProposalHash: $lock.throughputValidation.baselineProposalHash
      throughputValidation.lockedAtGameTick: $lock.throughputValidation.lockedAtGameTick
      throughputValidation.declarationDurable: true
