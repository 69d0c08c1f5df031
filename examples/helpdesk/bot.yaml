# A shop's helpdesk. What customers want is learned from nlu.yml; the rules say what to do about it.
format: 1

regexes:
  order_id: '[A-Z]-?\d{5}'

categories:
  reason:
    closed: true
    words:
      - 初期不良: [不良品, 故障, 破損]
      - サイズ違い: [サイズ]
      - お客様都合: [イメージ違い, その他]

fallback:
  say: すみません、よく分かりませんでした。ご用件をお選びください。
  buttons:
    - {title: 配送状況, payload: /track_order}
    - {title: 返品, payload: /return_item}
    - {title: 担当者と話す, payload: /talk_to_person}

rules:
  - id: greet
    intent: greet
    unless: "{order:order_id}"
    say: こんにちは。ご用件をどうぞ。
    buttons:
      - {title: 配送状況, payload: /track_order}
      - {title: 返品, payload: /return_item}

  - id: track
    intent: track_order
    when: "^{order:order_id}$"
    goto: tracking

  # An order id in an utterance that has no clear intent.
  - id: track_by_id
    slots: {order: order_id}
    if: order and state == "start"
    goto: tracking

  - id: lost_order_id
    when: (注文番号|番号)(がわからない|を忘れた|を覚えていない)
    priority: 1
    samples: 注文番号がわかりません
    say: ご注文番号は、ご注文の確認メールに記載しています。

  - id: return
    intent: return_item
    unless: [返品したくない, 返品しない <statement>]
    goto: returning

  - id: stock
    intent: ask_stock
    goto: checking_stock

  - id: shipping_fee
    intent: ask_shipping_fee
    say: 送料は全国一律550円で、5,000円以上のご注文は無料です。

  - id: payment
    intent: ask_payment
    say: お支払いは、クレジットカード、コンビニ払い、代金引換からお選びいただけます。

  - id: thanks
    intent: thanks
    say: どういたしまして。ほかにもございましたらどうぞ。

  - id: handoff
    intent: [talk_to_person, cancel_order]
    say: 担当者におつなぎします。少々お待ちください。
    buttons: [{title: 自動応答に戻る, payload: /resume_bot}]
    custom: {handoff: true, order: "{last_order}", last_message: "{text}"}
    goto: with_person

states:
  # While a person answers, the bot keeps quiet.
  with_person:
    rules:
      - {id: resume, intent: resume_bot, when: 自動応答に戻る, priority: 2, say: 自動応答に戻りました。, custom: {handoff: false}, goto: start}
      - {id: stay_silent, if: "true", priority: 1, say: ""}

forms:
  tracking:
    slots:
      order:
        type: order_id
        ask: ご注文番号を教えてください。（例：A-12345）
        label: 注文番号
        reject: {do: find_order, if: not status, say: "{order}のご注文は見つかりませんでした。"}
    do: find_order
    set: {last_order: "{order}"}
    say: "{order}（{item}）は{status}です。"

  checking_stock:
    slots:
      product: {type: noun, ask: どの商品の在庫をお調べしますか？}
    do: find_product
    cases:
      - {if: in_stock, say: "{product}は在庫がございます。"}
    say: あいにく{product}は在庫がございません。

  returning:
    slots:
      order:
        type: order_id
        ask: 返品するご注文の番号を教えてください。（例：A-12345）
        label: 注文番号
        reject: {do: find_order, if: not status, say: "{order}のご注文は見つかりませんでした。"}
      reason:
        type: reason
        ask: 返品の理由をお選びください。
        label: 理由
        buttons: [初期不良, サイズ違い, お客様都合]
    confirm:
      say: "{order}を、{reason}で返品します。よろしいですか？"
      buttons: [はい, いいえ]
    set: {last_order: "{order}"}
    say: 返品を受け付けました。返送の方法をメールでお送りします。
    custom: {return_request: {order: "{order}", reason: "{reason}"}}
