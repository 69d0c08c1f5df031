format: 1
variables: {n: 0}
rules:
  - {id: count, when: "{anything:text}", do: count}
