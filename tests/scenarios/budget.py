from tests.evening import is_board


def writes_but_boards(evening):
    boards = {message.id for message in evening.group.messages if is_board(message)}
    return [
        call
        for call in evening.telegram.writes(evening.group)
        if int(call.params.get("message_id", 0)) not in boards and "📋 Листы" not in str(call.params)
    ]
