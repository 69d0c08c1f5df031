format: 1
fallback: なるほど。
variables: {n: 0}
categories:
  size: {words: [S, M, L], closed: true}
rules:
  - {id: ate, when: "{dish:food}を食べた", say: "{dish}、いいですね。"}
  - {id: count, when: 数えて, set: {n: "{n + 1}"}, say: "{n}"}
  - {id: echo, if: '"<" in text', say: "{text}", buttons: ["{text}"]}
  - {id: channel, when: どこから, say: "{metadata.channel}"}
  - {id: paragraphs, when: 案内, say: "一つ目\n\n二つ目", custom: {handoff: true}}
  - {id: broken, when: 壊して, do: broken, say: 壊れません。}
  - {id: slow, when: 待って, do: wait_for_file, say: お待たせしました。}
  - id: menu
    when: メニュー
    say: サイズは？
    buttons: [{title: 大盛り, payload: '/order{"size": "L"}'}]
  - {id: order, intent: order, slots: {size: size}, say: "{size}ですね。"}
