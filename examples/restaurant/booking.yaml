rules:
  - id: book
    when: [予約, 席を取りたい, 空いている <question>, "{people:number}人で(行きたい|伺いたい|お願い)"]
    samples: [予約したいです, 明日の7時に4人空いてますか]
    goto: booking

  - id: book_by_details
    slots: {date: date, people: "number:人"}
    if: date and people
    samples: あさって2名で18時から
    goto: booking

  - id: walk_in
    when: [予約は(必要|いる) <question>, 予約なしで]
    samples: [予約は必要ですか, 予約なしで入れますか]
    say: ご予約がなくても、お席が空いていればご案内します。

  - id: nothing_booked
    when: [予約を(キャンセル|取り消す|取り消したい|変更|確認), 予約した]
    if: state != "booking"
    say: この会話でお受けしたご予約はございません。ほかのご予約についてはお電話ください。

  - id: my_booking
    when: [予約を確認, 予約の(内容|番号), 予約した]
    priority: 1
    say: ご予約は{booked}、番号は{booking_number}です。

  - id: change_booking
    when: [(予約|日にち|時間|人数)を(変更|変えたい), "やっぱり{people:number}人"]
    priority: 1
    if: booked and state != "booking"
    say: 恐れ入りますが、いったん取り消してから、改めてご予約ください。
    buttons: [予約を取り消す]

  - id: cancel_booking
    when: 予約を(キャンセル|取り消す|取り消したい)
    if: booked and state != "booking"
    priority: 1
    say: "{booked}のご予約を取り消してよろしいですか？"
    buttons: [はい, いいえ]
    next:
      - id: cancel_booking_yes
        intent: affirm
        when: ["^キャンセル[でお願い]$", キャンセルする, "^取り消し[で]$", 取り消す]
        unless: やめる
        if: not question
        do: cancel_booking
        set: {booked: null, booking_number: null}
        say: ご予約を取り消しました。
      - id: cancel_booking_no
        intent: deny
        when: やめる
        say: ご予約はそのままにしておきます。

forms:
  booking:
    slots:
      date:
        type: date
        ask: ご希望の日にちを教えてください。
        buttons: [今日, 明日, 今週の土曜]
        label: [日付, 日にち, 日程]
        reject:
          - {if: date < today, say: 過ぎた日はご予約いただけません。}
          - {if: date > today + 60, say: ご予約は60日先まで承ります。}
          - {if: date.weekday == "火", say: "{date}は火曜で、定休日です。"}
      time:
        type: time
        ask: 何時からにしますか？
        label: [時間, 時刻]
        reject:
          - {if: date == today and time <= now.time, say: その時間は過ぎています。}
          - {if: not "17:00" <= time <= "21:30", say: ご予約は17時から21時半までです。}
      people:
        type: number:人
        ask: 何名様ですか？
        label: 人数
        reject: {if: not 1 <= people <= 8, say: 1名様から8名様まで承ります。}
      name:
        type: person_name
        ask: お名前をお願いします。
        label: 名前
      dishes:
        type: food+
        optional: true
    confirm:
      say: '{date}（{date.weekday}）{time}から{people}名様、{name}様、お料理は{dishes or "当日のご注文"}でよろしいですか？'
      buttons: [はい, いいえ]
    do: reserve
    cases:
      - {if: full, say: あいにく、その時間は満席です。, ask: time}
      - if: number
        set:
          booking_number: "{number}"
          booked: "{date} {time}から{people}名様"
        say: ご予約を承りました。予約番号は{number}です。
        then: "{dishes}もご用意しておきます。"
