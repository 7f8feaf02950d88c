version: 1
all:
  Zigbee2MQTT: zigbee bridge
en:
  Siobhan: shivawn
en-GB:
  Leicester Sq: lester square
