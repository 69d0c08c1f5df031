# The three kinds of dish are open: a name that is not listed is sorted into one by its form, and by examples.txt.
categories:
  pizza:
    like: food
    words: [マルゲリータ, マリナーラ, クアトロフォルマッジ]
  pasta:
    like: food
    words: [カルボナーラ, ペペロンチーノ, ボロネーゼ: [ミートソース, ラグー]]
  dolce:
    like: food
    words: [ティラミス, パンナコッタ, ジェラート]

variables:
  pizzas: [マルゲリータ, マリナーラ, クアトロフォルマッジ]
  pastas: [カルボナーラ, ペペロンチーノ, ボロネーゼ]
  dolci: [ティラミス, パンナコッタ, ジェラート]

rules:
  - id: menu
    when: [メニュー, おすすめ, 何がある]
    say: ピザは{pizzas}、パスタは{pastas}、デザートは{dolci}がございます。

  - id: kind_of_dish
    when: (ピザ|パスタ|デザート)(がある|を食べたい|を置いている)
    say: はい。ピザは{pizzas}、パスタは{pastas}、デザートは{dolci}がございます。

  - id: dish
    when:
      - "{dish:pizza|pasta|dolce|food}(がある|を食べたい|を食べられる|を置いている)"
    samples: [マルゲリータはありますか, ナポリタンありませんか]
    cases:
      - {if: dish in pizzas + pastas + dolci, say: "はい、{dish}をご用意しています。"}
      - {if: dish.category == "pizza", say: "{dish}はございませんが、ピザでしたら{pizzas}がございます。"}
      - {if: dish.category == "pasta", say: "{dish}はございませんが、パスタでしたら{pastas}がございます。"}
      - {if: dish.category == "dolce", say: "{dish}はございませんが、デザートでしたら{dolci}がございます。"}
    say: あいにく{dish}はございません。ピザとパスタのお店です。

  - id: price
    when: ["{dish:food}はいくら", "{dish:food}の(値段|価格)"]
    do: price_of
    say: "{dish}は{price:,}円です。"
    cases:
      - {if: not price, say: "あいにく{dish}はございません。"}
