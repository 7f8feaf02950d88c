version: 2
all:
  Zigbee2MQTT: zigbee bridge
en:
  Siobhan: shivawn
  Niamh: {ipa: nˈiːv}
  Saoirse: [[ sˈɪəʃə ]]
  'INC-(\d+)': {pattern: true, say: incident \1}
en-GB:
  Leicester Sq: lester square
